# Each later run's times over the first's. The band is the threshold of a comparison.
strips = places * (|run_label| - 1)
height = strips > 18 ? 200 + 26 * strips : 720
margin = (most - least) * 0.05
set xrange [least - margin:most + margin]
set yrange [places + 0.6:0.4]
set format y ''
set ytics scale 0
set xlabel quantity
set object 1 rectangle from first 1 - threshold, graph 0 to first 1 + threshold, graph 1 behind \
    fillcolor '#eeeeee' fillstyle solid noborder
set arrow from first 1, graph 0 to first 1, graph 1 nohead linecolor '#555555'
set label sprintf('within %g%%', 100 * threshold) at first 1, graph 1 center offset 0, 0.6 \
    textcolor '#555555'
set rmargin at screen 0.84
unset key
faint = 0xa0000000

do for [kind in formats] {
    eval terminal(kind)
    eval titles
    plot data skip 1 using 4:1:(faint + colour[$2]) with points pointtype 7 pointsize dot(kind, 0.5) \
             linecolor rgb variable, \
         data skip 1 using 4:($3 > 0 ? $1 : NaN):5:6 with xerrorbars pointsize 0 linewidth 2 \
             linecolor 'black', \
         for [style = 1:|marker|] data skip 1 using 4:($3 > 0 && $2 == style ? $1 : NaN) with points \
             pointtype marker[style] pointsize dot(kind, 1.5) linewidth 2 linecolor rgb colour[style], \
         data skip 1 using (most + margin):($3 > 0 ? $1 : NaN):($3 > 0 ? run_label[$3] : '') with labels \
             left offset 0.6, 0 font size(kind, 0.85 * fit(run_label[|run_label|], 20))
}
