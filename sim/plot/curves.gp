# A sweep. label: the title; the names of x and of the two y; the counts of series and of named places
# on x, which is the load if there are none; 1 if a line may join the places, and 2 if they are sizes,
# whose times need a logarithmic scale; then their names.
set datafile columnheaders
series = int(label[5])
places = int(label[6])
width = 1100
legend = series > 1 ? 20 * series + 10 : 0
longest = 0
do for [at = 1:places] { longest = longest > strlen(label[7 + series + at]) ? longest : strlen(label[7 + series + at]) }
slant = longest * places > 42 ? 20 + 6 * longest : 0
height = 470 + legend + slant
marks = label[7] >= 1 ? 'linespoints' : 'points pointsize 1.5'
@open_picture
set multiplot
set label 1 label[1] at screen 0.5, 1 - 20.0 / height center font ',14'
set tmargin at screen 1 - 50.0 / height
set bmargin at screen (105.0 + legend + slant) / height
set xlabel label[2]
set errorbars 1.5
stats 'points.csv' using 'x' nooutput
if (places > 0) {
    set xrange [-0.5:places - 0.5]
    set xtics ()
    if (slant > 0) { set xtics rotate by 50 right }
    do for [at = 1:places] { set xtics add (label[7 + series + at] at - 1) }
} else {
    set xrange [0:1.03 * STATS_max + 1e-9]
}
# Where no line joins them, the series stand side by side.
x(s) = column('x') + (label[7] >= 1 ? 0 : 0.5 * (s - (series + 1) / 2.0) / series)
of(s, value) = column('series') == s ? value : NaN

stats [*:*] [*:*] 'points.csv' using (strcol('right_ci') ne 'NaN'):(strcol('saturation') ne 'NaN') nooutput
notes = (STATS_max_x > 0 ? 'Bars: 95% confidence. ' : '') . \
    (STATS_max_y > 0 ? 'Dashed: saturation. ' : '')
stats [*:*] 'points.csv' using (strcol('bound') ne 'NaN') nooutput
notes = notes . (STATS_max > 0 ? 'Dotted: the bound.' : '')
set datafile missing NaN

set lmargin at screen 105.0 / width
set rmargin at screen 0.47
set ylabel label[3]
stats [*:*] 'points.csv' using 'top' nooutput
if (label[7] == 2) { set logscale y; set yrange [*:*] } else { set yrange [0:STATS_max] }
set key at screen 0.5, screen (legend + 6.0) / height center top vertical
if (series == 1) { unset key }
plot for [s = 1:series] 'points.csv' using (x(s)):(of(s, column('left'))):'left_ci' with yerrorbars \
         linetype s linewidth 1 pointtype -1 notitle, \
     for [s = 1:series] '' using (x(s)):(of(s, column('left'))) with @marks linetype s \
         title label[7 + s], \
     for [s = 1:series] '' using (of(s, column('saturation'))):(STATS_max) with impulses linetype s \
         linewidth 1 dashtype 2 notitle
unset label
unset logscale

set lmargin at screen 0.5 + 85.0 / width
set rmargin at screen 1 - 30.0 / width
set ylabel label[4]
set yrange [0:*]
set offsets 0, 0, graph 0.05, 0
unset key
set label 1 notes \
    at screen 0.5, (legend + 25.0) / height center textcolor rgb '#444444'
plot for [s = 1:series] 'points.csv' using (x(s)):(of(s, column('bound'))) with lines linetype s \
         linewidth 1.5 dashtype 3, \
     for [s = 1:series] '' using (x(s)):(of(s, column('right'))):'right_ci' with yerrorbars linetype s \
         linewidth 1 pointtype -1, \
     for [s = 1:series] '' using (x(s)):(of(s, column('right'))) with @marks linetype s
unset multiplot
