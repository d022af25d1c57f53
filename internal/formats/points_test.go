package formats

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gridwright/internal/limits"
	"gridwright/internal/wire"
)

// samePoints all hold (1, 1), (2, 3) and (1200, -5).
var samePoints = map[string]string{
	"clean":                 "x,y\n1,1\n2,3\n1200,-5\n",
	"no header":             "1,1\r2,3\r1200,-5",
	"no header, remarks":    "1,1,dock\n2,3\n1200,-5,\n",
	"title, no header":      "Pick list, Monday\n1,1\n2,3\n1200,-5\n",
	"title among spaces":    "Pick list\n 1  1\n 2\t3\n1200 -5 \n",
	"title with a number":   "Picks for week 12\n1 1\n2 3\n1200 -5\n",
	"dated title":           "2024-12-25\n1,1\n2,3\n1200,-5\n",
	"export details":        "Report,Picks\nWeek,12\n\nname,x,y\na,1,1\nb,2,3\nc,1200,-5\n",
	"title that names axes": "Table x and y\ny x\n1 1\n3 2\n-5 1200\n",
	"decimal commas":        "Name; Y ;X;\r\n;;;\r\na;1,0;1,0;\r\nb;3,0;2,0;\r\nc;-5,0;1.200,0;\r\n;;;\r\n",
	"those among spaces":    "1,0 1,0\n2,0 3,0\n1200,0 -5,0\n",
	"tabs":                  "id\tnote\tx\ty\na b\t\t1\t1\nc, d\t\t2\t3\ne;f\t\t1200\t-5\n",
	"declared separator":    "sep=|\nx|y\n1|1\n2|3\n1200|-5\n",
	"Markdown":              "| x | y |\n|---|---|\n| 1 | 1 |\n| 2 | 3 |\n| 1200 | -5 |\n",
	"SQL client":            "+---+---+\n| x | y |\n+---+---+\n| 1 | 1 |\n| 2 | 3 |\n| 1200 | -5 |\n+---+---+\n",
	"bars in ids":           "x,y,id\n1,1,a|1|2\n2,3,b|3|4\n1200,-5,c|5|6\n",
	"quoted declaration":    "\"sep=;\"\r\n1;1\r\n2;3\r\n1200;-5\r\n",
	"all in quotes":         "\"x\", \"y\"\n\"1\", \"1\"\n\" 2 \", \"3\"\n\"1,200.00\", \"−5\"\n",
	"wrapped remark":        "x,y,note\n1,1,\"one\n4,4,two\"\n2,3,12\" pipe\n1200,-5\n",
	"units":                 "\"X\n(mm)\",Y [mm],Z (mm)\n1,1,0\n2,3,0\n1.2E+03,-5,0\n",
	"units among spaces":    "X (mm) Y (mm)\n1 1\n2 3\n1200 -5\n",
	"longer names":          "pos_y,X coordinate\n1,1\n3,2\n-5,1200\n",
	"names run together":    "posY,XCoord\n1,1\n3,2\n-5,1200\n",
	"exact names win":       "size x,x,y\n9,1,1\n9,2,3\n9,1200,-5\n",
	"Cyrillic axes":         "Х;У\n1;1\n2;3\n1200;-5\n",
	"NumPy":                 "# x y z\n1.0e+00 1 7\n2 3 7\n1200 -5 7\n",
	"numbered rows":         "# x y\n1 1 1\n2 2 3\n3 1200 -5\n",
	"data frame":            ",x,y\n0,1.0,1.0\n1,2.0,3.0\n2,1200.000,-5.0\n",
	"unnamed last column":   "x,y,\n1,1,4\n2,3,\n1200,-5,\n\x1a",
	"a stop named Total":    "name,x,y\na,1,1\nb,2,3\nTotal,1200,-5\n",
}

var badPoints = map[string]refusal{
	"empty":                    {" \n", 1, "empty"},
	"stripped by curl":         {"x,y1,12,3", 1, "--data-binary"},
	"word":                     {"x,y\n1,1\n\n5,five\n", 4, `y = "five" is not a number`},
	"fraction":                 {"x;y\n1;1\n2,5;3\n", 3, "not a whole number"},
	"missing":                  {"x,y,id\n1,1,a\n,3,b\n", 3, "x is missing"},
	"short row":                {"x,y\n1,1\n2\n", 3, "y is missing"},
	"only rows are bad":        {"x;y\none;two\n", 2, `x = "one"`},
	"bad first y":              {"5,five\n1,1\n2,3\n", 1, `y = "five"`},
	"bad first x":              {"Picks\nl 1\n1 1\n", 2, `x = "l"`},
	"short first row":          {"5\n1,1\n2,3\n", 1, "y is missing"},
	"other separator first":    {"5;6\n1,1\n2,3\n", 1, `x = "5;6"`},
	"no numbers in first row":  {"n/a,n/a\n1,1\n2,3\n", 1, "neither a point nor a header"},
	"unknown header":           {"id,east,north\n1,4,4\n2,5,5\n", 1, "neither a point nor a header"},
	"names without a header":   {"a,1,1\nb,2,3\n", 1, "name the columns x and y"},
	"ids without a header":     {"Picks\n1 10 20\n2 30 40\n3 5 5\n", 2, "may be an id or x"},
	"point above the header":   {"4,4\nx,y\n1,1\n", 1, "above the header"},
	"axis twice":               {"Picks\nx1,y1,x2,y2\n1,1,2,2\n", 2, "same axis"},
	"thousands or decimals":    {"x;y\n1;1\n1.200;3\n", 3, "?decimal="},
	"bare thousands":           {"x,y\n1,1\n1,200,3\n", 3, "3 cells but the header has 2"},
	"those without a header":   {"1,1\n1,200,3\n", 2, "3 cells but the first point has 2"},
	"those before a remark":    {"x,y,note\n1,1,a\n1,200,3,b\n", 3, "4 cells"},
	"name of two words":        {"name x y\ndock 1 1\nBin 7 2 3\n", 3, "4 cells"},
	"empty cell among spaces":  {"bin x y qty\n7 1 1 5\n2 3 5\n", 3, "3 cells"},
	"totals":                   {"name,x,y\na,1,1\nb,2,3\nTotal:,3,4\n", 4, "totals"},
	"footer":                   {"x,y\n1,1\nPrinted on Monday\n", 3, "not a number"},
	"open quote":               {"x,y,id\n1,1,\"a\n2,3,b\n", 2, "not closed"},
	"quote closed by the next": {"x,y,id\n1,1,\"a\n2,3,\"b\"\n", 2, "not closed"},
	"after a wrapped cell":     {"x,y,note\n1,1,\"a\r\nb\"\n2,?,c\n", 4, `y = "?"`},
	"far start":                {"x,y\n\n1,2000000000\n2,3\n", 3, "past the limit"},
	"far beeper":               {"sep=,\nx,y\n1,1\n2,3\n\n-2000000000,3\n", 6, "past the limit"},
	"control character":        {"id,x,y\na,1,1\nb\x1b,2,3\n", 3, "control character"},
	"no rows":                  {"x,y\n", 1, "no start"},
}

func TestPointsAsPeopleSaveThem(t *testing.T) {
	for name, text := range samePoints {
		t.Run(name, func(t *testing.T) {
			request, err := loadTour(t, ReadPoints, text, "start=first")
			require.NoError(t, err)
			assert.Equal(t, [][2]int64{{1, 1}, {2, 3}, {1200, -5}}, cellsOf(request))
		})
	}
}

func TestNoNumberOfEmptyRowsHidesATable(t *testing.T) {
	const empty = 100_000
	_, err := loadTour(t, ReadPoints, strings.Repeat(";;\r\n", empty)+";x;y\r\n;1;1\r\n;2;two\r\n", "start=first")
	refusal{line: empty + 3, cause: `y = "two"`}.check(t, err)
}

func TestBadPoints(t *testing.T) {
	for name, bad := range badPoints {
		t.Run(name, func(t *testing.T) {
			_, err := loadTour(t, ReadPoints, bad.text, "start=first")
			bad.check(t, err)
		})
	}
}

func TestPointParameters(t *testing.T) {
	request, err := loadTour(t, ReadPoints, "label;x;y;ID\na;1.200;3,000;'=b\nc;4;4;\n", "start=(-1,+2)&end=5.0,6&decimal=comma")
	require.NoError(t, err)
	assert.Equal(t, &wire.TourRequest{
		Start: &wire.Point{X: -1, Y: 2}, End: &wire.Point{X: 5, Y: 6},
		Beepers: wire.Beepers{{Point: wire.Point{X: 1200, Y: 3}, ID: new("=b")}, {Point: wire.Point{X: 4, Y: 4}}},
	}, request)

	for query, parameter := range map[string]string{
		"": "?start", "start=1": "?start", "start=1,200,300": "?start", "start=1,1&end=first": "?end", "start=1,1&decimal=dot": "?decimal",
	} {
		_, err := loadTour(t, ReadPoints, "x,y\n1,1\n", query)
		require.ErrorContains(t, err, parameter+":", query)
	}
}

func TestPointsAreRefusedAtTheirLimit(t *testing.T) {
	full := "x,y\n" + strings.Repeat("1,2\n", limits.Beepers+1)
	_, err := loadTour(t, ReadPoints, full, "start=first")
	require.NoError(t, err)
	_, err = loadTour(t, ReadPoints, full+"3,4\nnever read\n", "start=first")
	refusal{line: limits.Beepers + 3, cause: "more beepers than the limit"}.check(t, err)
	_, err = loadTour(t, ReadPoints, "x,y\n1,1"+strings.Repeat(",", sheetColumns)+"z\n", "start=first")
	refusal{line: 2, cause: "more columns than the limit"}.check(t, err)
}

func TestTourTableReadsBack(t *testing.T) {
	answer := &wire.TourAnswer{Order: []int32{1, 0}, Stops: []wire.Stop{{X: -2, Y: 3, ID: new(`-a;"b"`), Steps: 5}, {X: 4, Y: 3, Steps: 11}}}
	for _, separator := range []byte(",;") {
		var table strings.Builder
		require.NoError(t, WriteTour(&table, nil, answer, separator))
		want := "\uFEFFstop|index|id|x|y|steps\r\n1|1|\"'-a;\"\"b\"\"\"|-2|3|5\r\n2|0||4|3|11\r\n"
		assert.Equal(t, strings.ReplaceAll(want, "|", string(separator)), table.String())
		request, err := loadTour(t, ReadPoints, table.String(), "start=0,0")
		require.NoError(t, err)
		assert.Equal(t, wire.Beepers{{Point: wire.Point{X: -2, Y: 3}, ID: answer.Stops[0].ID}, {Point: wire.Point{X: 4, Y: 3}}}, request.Beepers)
	}
}

// FuzzPoints also checks that no row below the first point is dropped.
func FuzzPoints(f *testing.F) {
	for _, text := range samePoints {
		f.Add(text)
	}
	for _, bad := range badPoints {
		f.Add(bad.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		request, lines, err := ReadPoints([]byte(text), mustQuery(t, "start=first"))
		if err != nil {
			requireLocated(t, text, err)
			return
		}
		rows, err := openTable([]byte(text), scorePoints)
		require.NoError(t, err)
		beepers := 0
		for r, ok := rows.next(nil); ok; r, ok = rows.next(nil) {
			if r.line > lines("/start") {
				require.Equal(t, r.line, lines(fmt.Sprintf("/beepers/%d/x", beepers)))
				beepers++
			}
		}
		require.Len(t, request.Beepers, beepers)
	})
}
