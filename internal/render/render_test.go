package render

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gridwright/internal/wire"
)

// element is a node of a picture.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []element  `xml:",any"`
}

func (e element) attribute(name string) string {
	for _, a := range e.Attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (e element) number(name string) float64 {
	value, _ := strconv.ParseFloat(e.attribute(name), 64)
	return value
}

// all returns the elements of a name, or with "" every one.
func (e element) all(name string) []element {
	var found []element
	for _, child := range e.Children {
		if name == "" || child.XMLName.Local == name {
			found = append(found, child)
		}
		found = append(found, child.all(name)...)
	}
	return found
}

func (e element) texts() []string {
	var texts []string
	for _, text := range e.all("text") {
		texts = append(texts, text.Text)
	}
	return texts
}

// picture parses what draw writes. It must be XML of our few elements, with finite numbers and every text on the paper.
func picture(t *testing.T, draw func(io.Writer) error) element {
	t.Helper()
	var out strings.Builder
	require.NoError(t, draw(&out))
	var svg element
	require.NoError(t, xml.Unmarshal([]byte(out.String()), &svg))
	broken := regexp.MustCompile(`NaN|Inf|%!|\d{12}`)
	for _, e := range svg.all("") {
		require.Contains(t, []string{"title", "style", "rect", "text", "path", "g"}, e.XMLName.Local)
		for _, a := range e.Attributes {
			require.False(t, broken.MatchString(a.Value), a)
		}
		if e.XMLName.Local == "text" {
			at := point{e.number("x"), e.number("y")}
			require.True(t, box{max: point{svg.number("width"), svg.number("height")}}.overlaps(box{at, at}), "%q is off the paper", e.Text)
		}
	}
	return svg
}

// tourThrough makes a request and an answer that visit cells in their order, from the first.
func tourThrough(world *wire.World, cells ...wire.Point) (*wire.TourRequest, *wire.TourAnswer) {
	answer := &wire.TourAnswer{Path: cells[:1:1]}
	for _, cell := range cells[1:] {
		from := answer.Path[len(answer.Path)-1]
		for _, corner := range []wire.Point{{X: cell.X, Y: from.Y}, cell} {
			if corner != answer.Path[len(answer.Path)-1] {
				answer.Path = append(answer.Path, corner)
			}
		}
		answer.Length += max(cell.X-from.X, from.X-cell.X) + max(cell.Y-from.Y, from.Y-cell.Y)
		answer.Stops = append(answer.Stops, wire.Stop{X: cell.X, Y: cell.Y, Steps: answer.Length})
	}
	return &wire.TourRequest{World: world}, answer
}

func drawTour(t *testing.T, request *wire.TourRequest, answer *wire.TourAnswer) element {
	t.Helper()
	return picture(t, func(w io.Writer) error { return Tour(w, request, answer) })
}

func worldOf(width, height wire.Int) *wire.World { return &wire.World{Width: &width, Height: &height} }

func randomCells(count int, low, high int64) []wire.Point {
	random, cells := rand.New(rand.NewPCG(1, 1)), make([]wire.Point, count)
	for i := range cells {
		cells[i] = wire.Point{X: low + random.Int64N(high-low+1), Y: low + random.Int64N(high-low+1)}
	}
	return cells
}

func TestTourSaysWhatItShows(t *testing.T) {
	request, answer := tourThrough(worldOf(1000, 1000), wire.Point{X: 1, Y: 1}, wire.Point{X: 9, Y: 1}, wire.Point{X: 9, Y: 1}, wire.Point{X: 9, Y: 4})
	answer.LowerBound, answer.Stops[2].ID = 9, new("bolts")
	assert.Subset(t, drawTour(t, request, answer).texts(), []string{
		"11 steps, 3 stops", "Lower bound 9: at most 22.23% above the shortest walk · Part of a world of 1,000 × 1,000", "S", "E", "1–2", "bolts",
	})
}

func TestObstaclesAreJoinedAndPlaced(t *testing.T) {
	world := &wire.World{Map: []string{"##.#", "....", "...."}, Blocked: wire.Blocked{{X: 1, Y: 3}, {X: 3, Y: 2}}, Walls: wire.Walls{
		{Point: wire.Point{X: 1, Y: 1}, Side: "north"}, {Point: wire.Point{X: 2, Y: 2}, Side: "south"}, {Point: wire.Point{X: 1, Y: 2}, Side: "south"},
		{Point: wire.Point{X: 3, Y: 1}, Side: "east"}, {Point: wire.Point{X: 4, Y: 1}, Side: "east"},
	}}
	request, answer := tourThrough(world, wire.Point{X: 1, Y: 1})
	var strokes []string
	for _, path := range drawTour(t, request, answer).all("g")[0].all("path") {
		strokes = append(strokes, path.attribute("d"))
	}
	assert.Equal(t, []string{"M2 1h1M0 2h2m1 0h1", "M0 1h2", "M0 3h1"}, strokes)
}

func TestToursOfEveryShapeStayOnSmallPaper(t *testing.T) {
	const far = 1_000_000_000
	borderWall := worldOf(far, far)
	borderWall.Walls = wire.Walls{{Point: wire.Point{X: 1, Y: 1}, Side: "west"}}
	for name, c := range map[string]struct {
		world *wire.World
		cells []wire.Point
	}{
		"one cell":    {worldOf(1, 1), randomCells(3, 1, 1)},
		"no stops":    {nil, randomCells(1, -far, -far)},
		"far corner":  {nil, randomCells(9, far-5, far)},
		"whole plane": {nil, randomCells(600, -far, far)},
		"strip":       {worldOf(1, far), []wire.Point{{X: 1, Y: 1}, {X: 1, Y: far}, {X: 1, Y: 1}}},
		"border wall": {borderWall, randomCells(5, 1, far)},
	} {
		t.Run(name, func(t *testing.T) {
			request, answer := tourThrough(c.world, c.cells...)
			svg := drawTour(t, request, answer)
			assert.Less(t, max(svg.number("width"), svg.number("height")), 1400.0)
			assert.Less(t, len(svg.all("")), 500)
		})
	}
}

func TestNumbersCoverNothing(t *testing.T) {
	p := newTourPicture(tourThrough(nil, randomCells(allNumbered, 1, 1000)...))
	p.markers.place(newCrowd())
	numbered := 0
	for i, s := range p.markers.spots {
		if s.label == (box{}) {
			continue
		}
		numbered++
		for j, other := range p.markers.spots {
			if i != j && (s.label.overlaps(other.label) || s.label.overlaps(box{other.at, other.at})) {
				t.Errorf("the number of stop %s covers stop %s", s.number(), other.number())
			}
		}
	}
	assert.Greater(t, numbered, allNumbered*95/100)
}

func TestOnlyOverlappingRunsKeepRight(t *testing.T) {
	corners := []wire.Point{{X: 0, Y: 0}, {X: 5, Y: 0}, {X: 5, Y: 4}, {X: 5, Y: 2}, {X: 9, Y: 2}, {X: 9, Y: 0}, {X: 5, Y: 0}}
	assert.Equal(t, map[int]bool{2: true, 3: true}, twoWayRuns(corners))
}

func TestTrainsAreOutlinedAndNamed(t *testing.T) {
	request := &wire.QuestRequest{TeamNames: []string{"Red", "Blue", "Gold"}, CheckpointNames: []string{"Mill", "Park", "Zoo"}}
	answer := &wire.QuestAnswer{
		Matrix: wire.QuestMatrix{{1, 2, 3}, {3, 1, 2}, {2, 1, 3}}, Score: wire.QuestScore{Trains: 1, BusiestLeg: 2}, LowerBound: wire.QuestScore{BusiestLeg: 2},
	}
	svg := picture(t, func(w io.Writer) error { return Plan(w, request, answer) })
	texts := strings.NewReplacer("\u2068", "", "\u2069", "").Replace(strings.Join(svg.texts(), "|"))
	assert.Contains(t, texts, "3 teams, 3 stages: 1 train|Not proved optimal · trains 1 (bound 0) · convoys 0 · rematches 0 · busiest leg 2|")
	assert.Contains(t, texts, "|A|A|A|Mill → Park is walked by Red and Blue")
	var outlines []element
	for _, rect := range svg.all("rect") {
		if rect.attribute("class") == "ink-line" && rect.number("width") > legendMark {
			outlines = append(outlines, rect)
		}
	}
	require.Len(t, outlines, 2)
	assert.Less(t, outlines[0].number("x"), outlines[1].number("x"), "Blue walks the leg a stage later")
}

func TestCellsNeverDifferByColourAlone(t *testing.T) {
	long := strings.Repeat("n", 16)
	p := planPicture{schedule: schedule{routes: [][]int{{0, 1}}, named: true, checkpoints: []string{long + "1" + long[:8], long + "2" + long[:8]}}}
	p.layOut()
	assert.Equal(t, []string{"1", "2"}, p.captions)
}

func TestFit(t *testing.T) {
	assert.Equal(t, "Mill", fit("Mill", 10, 100))
	assert.Equal(t, "Station nu…or 12", fit("Station number twelve, or 12", 10, 95))
	assert.Equal(t, "東京ド…ズ", fit("東京ドラゴンズ", 10, 55))
}

// cardsOf returns each card as its title and rows, with the cells between bars. The page must have only our own elements.
func cardsOf(t *testing.T, request *wire.QuestRequest, matrix wire.QuestMatrix) []string {
	t.Helper()
	var page strings.Builder
	require.NoError(t, Cards(&page, request, &wire.QuestAnswer{Matrix: matrix}))
	_, body, _ := strings.Cut(page.String(), "</head>")
	// Unlike HTML, XML has no U+FFFE and U+FFFF.
	decoder := xml.NewDecoder(strings.NewReader("<html>" + strings.NewReplacer("\uFFFE", "?", "\uFFFF", "?", "\n", "").Replace(body)))
	var cards []string
	for open := false; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return cards
		}
		require.NoError(t, err)
		switch token := token.(type) {
		case xml.StartElement:
			require.Contains(t, strings.Fields("html body section h1 div article table thead tbody tr th td h2 bdi i"), token.Name.Local)
			if token.Name.Local == "article" {
				cards, open = append(cards, ""), true
			}
		case xml.EndElement:
			open = open && token.Name.Local != "article"
		case xml.CharData:
			if open {
				cards[len(cards)-1] += string(token) + "|"
			}
		}
	}
}

func TestCards(t *testing.T) {
	request := &wire.QuestRequest{
		TeamNames: []string{"Red", "Blue"}, CheckpointNames: []string{"Mill", "Park", "Zoo", "Well"}, Stages: new(wire.Int(2)),
		StartTime: new("23:30"), StageMinutes: new(wire.Int(20)),
	}
	const team, checkpoint = "|Stage|Time|Checkpoint|", "|Stage|Time|Team|Send on to|"
	assert.Equal(t, []string{
		"Red" + team + "1|23:30–23:50|Mill|2|23:50–00:10|Park|",
		"Blue" + team + "1|23:30–23:50|Mill|2|23:50–00:10|Zoo|",
		"Mill" + checkpoint + "1|23:30–23:50|Red|Park|Blue|Zoo|",
		"Park" + checkpoint + "2|23:50–00:10|Red|finish|",
		"Zoo" + checkpoint + "2|23:50–00:10|Blue|finish|",
		"Well" + checkpoint + "No team comes here.|",
	}, cardsOf(t, request, wire.QuestMatrix{{1, 2}, {1, 3}}))
}

// FuzzNames puts any valid name everywhere that one can stand.
func FuzzNames(f *testing.F) {
	for _, name := range []string{`<script>alert("&")</script>`, "]]>&amp;%s'", "a\uFFFE\uFFFFb", "\u202Eموت", strings.Repeat("e\u0301東👩‍💻", 30), "\u200B"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		request := &wire.QuestRequest{TeamNames: []string{name, "other team"}, CheckpointNames: []string{name, "other place"}}
		if _, err := request.Prepare(); err != nil || !utf8.ValidString(name) {
			t.Skip("not a name")
		}
		matrix := wire.QuestMatrix{{1, 2}, {1, 2}}
		plan := picture(t, func(w io.Writer) error { return Plan(w, request, &wire.QuestAnswer{Matrix: matrix}) })
		inXML := strings.NewReplacer("\uFFFE", "\uFFFD", "\uFFFF", "\uFFFD").Replace(name)
		require.Equal(t, inXML, plan.all("g")[0].all("title")[0].Text)

		title := strings.NewReplacer("\uFFFE", "?", "\uFFFF", "?").Replace(name) + "|"
		require.True(t, strings.HasPrefix(cardsOf(t, request, matrix)[0], title))

		tour, walked := tourThrough(nil, wire.Point{}, wire.Point{X: 3}, wire.Point{})
		walked.Stops[0].ID = &name
		require.Equal(t, "Stop 1 at (3, 0), after 3 steps: "+inXML, drawTour(t, tour, walked).all("title")[1].Text)
	})
}

// BenchmarkLargest draws the most that the limits allow.
func BenchmarkLargest(b *testing.B) {
	tour, walked := tourThrough(nil, randomCells(100_000, 1, 1_000_000)...)
	checkered := &wire.World{}
	for row := range 1000 {
		checkered.Map = append(checkered.Map, strings.Repeat([]string{"#.", ".#"}[row%2], 500))
	}
	maze, crossed := tourThrough(checkered, wire.Point{X: 1, Y: 1}, wire.Point{X: 1000, Y: 1000})
	event, plan := &wire.QuestRequest{Teams: new(wire.Int(316))}, &wire.QuestAnswer{}
	for range 316 {
		route := rand.Perm(316)
		for stage := range route {
			route[stage]++
		}
		plan.Matrix = append(plan.Matrix, route)
	}
	for name, draw := range map[string]func(io.Writer) error{
		"tour":  func(w io.Writer) error { return Tour(w, tour, walked) },
		"map":   func(w io.Writer) error { return Tour(w, maze, crossed) },
		"plan":  func(w io.Writer) error { return Plan(w, event, plan) },
		"cards": func(w io.Writer) error { return Cards(w, event, plan) },
	} {
		b.Run(name, func(b *testing.B) {
			var out bytes.Buffer
			for b.Loop() {
				out.Reset()
				require.NoError(b, draw(&out))
			}
			b.ReportMetric(float64(out.Len())/1e6, "MB")
		})
	}
}
