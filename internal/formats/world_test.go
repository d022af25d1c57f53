package formats

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gridwright/internal/limits"
	"gridwright/internal/wire"
)

var sameWorlds = map[string]string{
	"Java": "Dimension: (4, 3)\rWall: (2, 1) w\rBeeper: (4, 3) 0\rBeeper: (3, 3) 2\rBeeper: (2, 2)\rBeeper: (4, 3) INFINITE\rBeeper: (3, 3) 0\r" +
		"Turtle: (1, 2) east 5\rSpeed: 0.00",
	"Python": "Beeper: (4, 3); 1\nWall: (2, 1); West\nBeeper: (1, 1); 0\nBeeper: (2, 2); 3\nBeeper: (2, 2); 0\nColor: (1, 1); gray80\n" +
		"Karel: (1, 2); east\nBeeperBag: INFINITY\nDimension: (4, 3)\n",
	"typed": "My first world\r\n# size: small\r\n  DIMENSION : ( 4,3 )\r\n\r\nwall:(2,1)WEST\r\nbeeper (4,3) // far corner\r\nbeeper: 2 2 1\r\nkarel: (1,2)\r\n",
}

var badWorlds = map[string]refusal{
	"stripped by curl": {"Dimension: (4, 3)Beeper: (1, 1)", 1, "--data-binary"},
	"another format":   {"K.B\n...\n", 1, "not a Karel world"},
	"misspelt":         {"Dimension: (4, 3)\nBeper: (1, 1) 1\n", 2, "is not known"},
	"no colon":         {"Dimension: (4, 3)\nBeeper 1 1\n", 2, "is not known"},
	"garbled":          {"Dimension: (4, 3)\nWall 1) west\n", 2, "is not known"},
	"no side":          {"Dimension: (4, 3)\nWall: (1, 1)\n", 2, "Wall: (3, 2) west"},
	"bad side":         {"Dimension: (4, 3)\nWall: (1, 1) up\n", 2, "Wall: (3, 2) west"},
	"negative count":   {"Dimension: (4, 3)\nBeeper: (1, 1) -1\n", 2, "Beeper: (4, 4) 1"},
	"joined lines":     {"Dimension: (4, 3)\nKarel: (1, 1) east Beeper: (2, 2)\n", 2, "Karel: (1, 1) east"},
	"two starts":       {"Karel: (1, 1) east\nDimension: (4, 3)\nKarel: (2, 1) east\n", 3, "second start, after (1, 1) on line 1"},
	"two sizes":        {"Dimension: (4, 3)\nDimension: (5, 3)\n", 2, "second dimension"},
	"no width":         {"Speed: 1\nDimension: (0, 3)\n", 2, "too small"},
	"default size":     {"Karel: (1, 1) east\nBeeper: (2, 1) 1\n", 2, "outside the 1 x 1 world"},
	"beeper outside":   {"Beeper: (1, 1) 0\nBeeper: (1, 2)\nBeeper: (5, 1)\nDimension: (4, 3)\n", 3, "outside the 4 x 3 world"},
	"wall outside":     {"Dimension: (4, 3)\nWall: (1, 1) n\n\nWall: (1, 4) n\n", 4, "outside"},
	"start outside":    {"Dimension: (4, 3)\nKarel: (0, 1) n\n", 2, "outside"},
	"too large":        {"Wall: (2, 2) n\nDimension: (2000, 2000)\n", 2, "above the limit"},
}

func TestWorldDialects(t *testing.T) {
	for name, text := range sameWorlds {
		request, err := loadTour(t, ReadWorld, text, "")
		require.NoError(t, err, name)
		assert.Equal(t, [][2]int64{{1, 2}, {4, 3}, {2, 2}}, cellsOf(request), name)
		assert.Equal(t, &wire.World{
			Width: new(wire.Int(4)), Height: new(wire.Int(3)), Walls: wire.Walls{{Point: wire.Point{X: 2, Y: 1}, Side: "west"}},
		}, request.World, name)
	}
}

func TestBadWorlds(t *testing.T) {
	for name, bad := range badWorlds {
		t.Run(name, func(t *testing.T) {
			_, err := loadTour(t, ReadWorld, bad.text, "")
			bad.check(t, err)
		})
	}
}

func FuzzWorld(f *testing.F) {
	for _, text := range sameWorlds {
		f.Add(text)
	}
	for _, bad := range badWorlds {
		f.Add(bad.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := loadTour(t, ReadWorld, text, ""); err != nil {
			requireLocated(t, text, err)
		}
	})
}

var sameMaps = []string{"K#B\nB#.\n..E\n", "\r\n  k#b \r\n\r\n  b#.\r\n  ..e", "K#B\rB#.\r..E\r\r"}

var badMaps = map[string]refusal{
	"only padding":     {"\n\f\u00a0\x1a", 1, "empty"},
	"stripped by curl": {"K#B...", 1, "--data-binary"},
	"unknown":          {"K..\n\n.É.\n", 3, `column 2 has 'É'`},
	"spaces":           {"#K#\n# #\n", 2, `column 2 has ' '`},
	"ragged":           {"\nK..\n...\n\n..\n", 5, "2 cells but the first has 3"},
	"no start":         {"..B\n", 1, "no start"},
	"two starts":       {"K..\n..K\n", 2, "(3, 1) is a second start"},
	"two ends":         {"KEE\n", 1, "second end"},
}

func TestMaps(t *testing.T) {
	for _, text := range sameMaps {
		request, err := loadTour(t, ReadMap, text, "")
		require.NoError(t, err, text)
		assert.Equal(t, [][2]int64{{1, 3}, {3, 3}, {1, 2}}, cellsOf(request), text)
		assert.Equal(t, &wire.Point{X: 3, Y: 1}, request.End, text)
		assert.Equal(t, wire.MapRows{".#.", ".#.", "..."}, request.World.Map, text)
	}
	request, err := loadTour(t, ReadMap, sameMaps[0], "start=1,1&end=3,2")
	require.NoError(t, err)
	assert.Equal(t, []*wire.Point{{X: 1, Y: 1}, {X: 3, Y: 2}}, []*wire.Point{request.Start, request.End})
}

func TestBadMaps(t *testing.T) {
	for name, bad := range badMaps {
		t.Run(name, func(t *testing.T) {
			_, err := loadTour(t, ReadMap, bad.text, "")
			bad.check(t, err)
		})
	}
	_, err := loadTour(t, ReadMap, "K\n"+strings.Repeat("B\n", limits.Beepers+1), "")
	refusal{line: limits.Beepers + 2, cause: "more beepers than the limit"}.check(t, err)
}

func FuzzMap(f *testing.F) {
	for _, text := range sameMaps {
		f.Add(text)
	}
	for _, bad := range badMaps {
		f.Add(bad.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		request, err := loadTour(t, ReadMap, text, "")
		if err != nil {
			requireLocated(t, text, err)
			return
		}
		require.Len(t, request.Beepers, strings.Count(text, "B")+strings.Count(text, "b"))
		require.Equal(t, strings.Count(text, "#"), strings.Count(strings.Join(request.World.Map, ""), "#"))
	})
}
