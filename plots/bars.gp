# A bar for each launch path and run, with its interval and its value.
height = |note| > 18 ? 200 + 27 * |note| : 720
set xrange [0:longest * (|run_label| > 1 ? 1.45 : 1.2)]
set yrange [places + 0.6:(places < 5 ? places / 2.0 - 2 : 0.4)]
if (places < 5) { set yrange [places / 2.0 + 3:] }
set format y ''
set ytics scale 0
set xlabel quantity
set grid xtics linetype 1 linecolor '#e4e4e4'
unset key
half = 0.38 / |run_label|

do for [kind in formats] {
    eval terminal(kind)
    eval titles
    plot data skip 1 using 4:1:(0):4:($1 - half):($1 + half):(colour[$2]) with boxxyerror \
             fillstyle solid noborder linecolor rgb variable, \
         data skip 1 using 4:1:5 with xerrorbars pointsize 0 linewidth 1.5 linecolor 'black', \
         data skip 1 using 6:1:(note[$0 + 1]) with labels left \
             offset 0.8, 0 font size(kind, |run_label| > 1 ? 0.85 : 1)
}
