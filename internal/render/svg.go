// Package render draws answers as SVG pictures and printable HTML. A user's text is only ever written as text.
package render

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// Sizes that all pictures share, in pixels.
const (
	margin       = 24.0
	headingSize  = 20.0
	captionSize  = 13.0
	smallSize    = 11.0
	lineHeight   = 20.0
	headerHeight = 76.0
)

// theme is a picture's colours. A picture brings its own paper, so it is legible on any page whichever theme the viewer picks.
type theme struct{ paper, ink, muted, grid, blocked, accent, alarm string }

var (
	light = theme{paper: "#fff", ink: "#1c2430", muted: "#5b6675", grid: "#e3e7ed", blocked: "#c2cad6", accent: "#1f63d6", alarm: "#c41e2f"}
	dark  = theme{paper: "#151a22", ink: "#e9edf3", muted: "#9aa6b6", grid: "#29313d", blocked: "#414c5c", accent: "#6aa7ff", alarm: "#ff7b86"}
)

// rules gives each colour a class that fills with it, and one ending in -line that strokes with it.
// All are scoped, so that a picture may be pasted into a page.
func (t theme) rules() string {
	var css strings.Builder
	for _, colour := range [][2]string{
		{"paper", t.paper}, {"ink", t.ink}, {"muted", t.muted}, {"grid", t.grid}, {"blocked", t.blocked}, {"accent", t.accent}, {"alarm", t.alarm},
	} {
		fmt.Fprintf(&css, ".gridwright .%[1]s{fill:%[2]s}.gridwright .%[1]s-line{stroke:%[2]s}", colour[0], colour[1])
	}
	return css.String()
}

var styleSheet = light.rules() + "\n@media (prefers-color-scheme:dark){" + dark.rules() + "}"

type point struct{ x, y float64 }

func (p point) plus(q point) point        { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point       { return point{p.x - q.x, p.y - q.y} }
func (p point) times(scale float64) point { return point{p.x * scale, p.y * scale} }

// box is a rectangle from its top left corner to its bottom right.
type box struct{ min, max point }

func boxAround(centre point, width, height float64) box {
	half := point{width / 2, height / 2}
	return box{centre.minus(half), centre.plus(half)}
}

func (b box) width() float64       { return b.max.x - b.min.x }
func (b box) height() float64      { return b.max.y - b.min.y }
func (b box) centre() point        { return b.min.plus(b.max).times(0.5) }
func (b box) grown(by float64) box { return box{b.min.minus(point{by, by}), b.max.plus(point{by, by})} }

func (b box) overlaps(c box) bool {
	return b.min.x < c.max.x && c.min.x < b.max.x && b.min.y < c.max.y && c.min.y < b.max.y
}

// canvas writes one picture. Its writes leave their errors to [canvas.finish].
type canvas struct{ out *bufio.Writer }

// newCanvas starts a picture with a heading and a caption, which are also what a screen reader says.
func newCanvas(w io.Writer, size point, heading, caption string) canvas {
	c := canvas{bufio.NewWriter(w)}
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" class="gridwright" role="img" width="%.0[1]f" height="%.0[2]f" viewBox="0 0 %.0[1]f %.0[2]f" `+
		`font-family="system-ui,-apple-system,'Segoe UI',Roboto,'Noto Sans',Helvetica,Arial,sans-serif" fill="none">`+"\n", size.x, size.y)
	c.title(heading + ". " + caption)
	c.write("\n<style>" + styleSheet + "</style>\n")
	c.rect(box{max: point{math.Round(size.x), math.Round(size.y)}}.grown(-0.5), 10, `class="paper grid-line"`)
	c.text(point{margin, margin + 8}, headingSize, `class="ink" font-weight="600"`, heading)
	c.text(point{margin, margin + 33}, captionSize, `class="muted"`, caption)
	return c
}

// headerWidth is the least width of a picture with this heading and caption.
func headerWidth(heading, caption string) float64 {
	return 2*margin + max(textWidth(heading, headingSize)*boldFactor, textWidth(caption, captionSize))
}

func (c canvas) finish() error {
	c.write("</svg>\n")
	return c.out.Flush()
}

// write and printf are for markup, never for a user's text.
func (c canvas) write(markup string)               { _, _ = c.out.WriteString(markup) }
func (c canvas) printf(format string, args ...any) { _, _ = fmt.Fprintf(c.out, format, args...) }

// escape writes any text. Characters that XML forbids, such as U+FFFE, become U+FFFD.
func (c canvas) escape(text string) { _ = xml.EscapeText(c.out, []byte(text)) }

// number writes markup and then a number to a tenth, several times faster than printf.
func (c canvas) number(markup string, value float64) {
	digits := append(c.out.AvailableBuffer(), markup...)
	tenths := int64(math.Round(value * 10))
	if tenths < 0 {
		digits, tenths = append(digits, '-'), -tenths
	}
	if digits = strconv.AppendInt(digits, tenths/10, 10); tenths%10 != 0 {
		digits = append(digits, '.', byte('0'+tenths%10))
	}
	_, _ = c.out.Write(digits)
}

// pair writes a path's command and a point.
func (c canvas) pair(command string, p point) {
	c.number(command, p.x)
	c.number(" ", p.y)
}

// path writes a path whose commands come from trace.
func (c canvas) path(attributes string, trace func()) {
	c.write("<path " + attributes + ` d="`)
	trace()
	c.write("\"/>\n")
}

func (c canvas) rect(b box, radius float64, attributes string) {
	c.number(`<rect x="`, b.min.x)
	c.number(`" y="`, b.min.y)
	c.number(`" width="`, b.width())
	c.number(`" height="`, b.height())
	c.number(`" rx="`, radius)
	c.write(`" ` + attributes + "/>\n")
}

// Attributes that align a text to its point; without one it starts there.
const (
	centred    = ` text-anchor="middle"`
	flushRight = ` text-anchor="end"`
)

// text writes a line that is centred vertically on a point.
func (c canvas) text(at point, size float64, attributes, text string) {
	const middleToBaseline = 0.35 // not every viewer knows dominant-baseline
	c.number(`<text x="`, at.x)
	c.number(`" y="`, at.y+size*middleToBaseline)
	c.number(`" font-size="`, size)
	c.write(`" ` + attributes + ">")
	c.escape(text)
	c.write("</text>\n")
}

// title names the enclosing element; browsers show it as a tooltip.
func (c canvas) title(text string) {
	c.write("<title>")
	c.escape(text)
	c.write("</title>")
}

// columns lays out the entries of a key, down and then across.
type columns struct {
	width float64
	rows  int
}

func newColumns(entries int, entryWidth, room float64) columns {
	across := max(1, int(room/entryWidth))
	return columns{width: room / float64(across), rows: (entries + across - 1) / across}
}

// at returns the middle of an entry's left edge, below the key's top left corner.
func (k columns) at(corner point, entry int) point {
	return corner.plus(point{float64(entry/k.rows) * k.width, (float64(entry%k.rows) + 0.5) * lineHeight})
}

func (k columns) height() float64 { return float64(k.rows) * lineHeight }
