# A line for each launch path. Series 0 is the occupancy API, and the dashes tell runs apart.
if (x_log) {
    set logscale x 2
    set xrange [x_least / 1.15:x_most * 1.15]
} else {
    set xrange [x_least - (x_most - x_least) * 0.02:x_most + (x_most - x_least) * 0.02]
}
set format x (x_ticked ? '' : '%.10g')
if (x_ticked) { set xtics scale 0 }
if (!x_log && !x_ticked && x_most - x_least >= 100 && x_most <= 4096) {
    set xtics 2 ** ceil(log((x_most - x_least) / 9.0) / log(2))
}
if (!x_log && !x_ticked && !x_is_smem && x_most - x_least <= 10) { set xtics 1 }

# Most steps of occupancy lie in the first few KiB.
if (steps && x_is_smem && x_least == 0 && x_most > 48) {
    set xrange [0:x_most * 1.04]
    set nonlinear x via sqrt(x) inverse x * x
    set xtics (0, 1, 4, 8, 16, 32, 48, 64, 96, 128, 160, 192)
    x_title = x_title . ', on a square-root scale'
}

# The top of the range is kept free for the marks of refused points.
if (!steps && y_least > 0 && y_most > 40 * y_least) {
    set logscale y
    set yrange [y_least / 1.5:y_most * 2.5]
} else {
    set yrange [0:y_most * 1.15]
}
if (steps && y_most <= 10) { set ytics 1 }
set format y '%.10g'
set y2range [0:1]
set xlabel x_title
set ylabel quantity
set grid ytics linetype 1 linecolor '#e4e4e4'
set key outside right top Left reverse samplen 2.5 spacing 1.15

array limit[2] = [48, smem_most]
do for [i = 1:2] {
    if (x_is_smem && limit[i] > 0 && limit[i] >= x_least && limit[i] <= x_most) {
        set arrow from first limit[i], graph 0 to first limit[i], graph 1 nohead \
            dashtype 2 linecolor '#555555'
        set label sprintf(i == 1 ? '%g KiB' : 'max %g KiB', limit[i]) \
            at first limit[i], graph 1 center offset 0, 0.6 textcolor '#555555'
    }
}

# A size of shared memory holds until the next one; a block size or cap holds back to the last.
line_kind = !steps ? 'lines' : x_is_smem ? 'steps' : 'fsteps'
y_of(i) = $1 == i && $5 == 1 ? $3 : NaN
thinned = 1 + x_count / 120
key_dash(i) = |run_label| > 1 ? 1 : int(series_dash[i])

do for [kind in formats] {
    eval terminal(kind)
    eval titles
    # Steps often coincide, so the host's are wider and show behind the device's.
    do for [i = 1:|series_key|] {
        style = int(series_style[i])
        set style line i linecolor rgb colour[style] pointtype marker[style] \
            linewidth (steps && style <= 2 && |run_label| == 1 ? 5 : 2) \
            pointsize dot(kind, x_count > 30 ? 0.9 : 1.3) dashtype int(series_dash[i])
    }
    plot for [i = 1:steps] data skip 1 using 2:(y_of(0)) with @line_kind \
             linewidth 12  linecolor '#cccccc' title 'occupancy API', \
         for [i = 1:|series_key|] data skip 1 using 2:(y_of(i)) with @line_kind linestyle i notitle, \
         for [i = 1:|series_key|] data skip 1 every thinned using 2:(y_of(i)):4 with yerrorbars \
             linestyle i dashtype solid linewidth 1.2 notitle, \
         for [i = 1:|series_key|] keyentry with linespoints linestyle i \
             dashtype key_dash(i) title series_key[i], \
         for [i = 1:(|run_label| > 1 ? |run_label| : 0)] keyentry with lines \
             linecolor 'black' linewidth 2 dashtype i title run_label[i], \
         for [i = 1:|series_key|] data skip 1 using 2:($1 == i && $5 == 0 ? 0.97 : NaN) axes x1y2 \
             with points linestyle i pointtype refused_marker linewidth 2 \
             pointsize dot(kind, 1.6) notitle, \
         for [i = 1:(refused > 0)] keyentry with points pointtype refused_marker linewidth 2 \
             pointsize dot(kind, 1.6) linecolor 'black' title 'refused: no value'
}
