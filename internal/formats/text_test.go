package formats

import (
	"bytes"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gridwright/internal/limits"
	"gridwright/internal/wire"
)

func TestEncodings(t *testing.T) {
	for _, c := range []struct{ body, charset string }{
		{"Я\n", ""}, {"\uFEFFЯ\n", "windows-1251"}, {"\xDF\n", "windows-1251"},
		{"\xFF\xFE\x2F\x04\n\x00", ""}, {"\xFE\xFF\x04\x2F\x00\n", "utf-8"}, {"\x2F\x04\n\x00", "utf-16le"},
	} {
		text, err := Text([]byte(c.body), c.charset)
		require.NoError(t, err, c)
		assert.Equal(t, "Я\n", string(text), c)
	}
	for _, bad := range []refusal{
		{"x\r\nCaf\xE9\n", 2, "?charset="}, {"x\x00,\x00", 1, "?charset="}, {"\xFF\xFE\n\x00\x00\xD8", 2, "?charset="}, {"PK\x03\x04", 1, "save the sheet as CSV"},
	} {
		_, err := Text([]byte(bad.text), "")
		bad.check(t, err)
	}
}

func TestTextThatGrowsPastTheLimit(t *testing.T) {
	_, err := Text(bytes.Repeat([]byte{0x80}, limits.DefaultBody/len("€")+1), "windows-1252")
	var problem *wire.Problem
	require.ErrorAs(t, err, &problem)
	assert.Equal(t, wire.BodyTooLarge, problem.Code)
}

func FuzzText(f *testing.F) {
	charsets := []string{"", "utf-16be", "windows-1251", "shift_jis", "gb18030", "iso-2022-jp", "big5"}
	for i, seed := range []string{"\xFF\xFEa\x00", "\x00a", "\xDF", "\x83\x65", "\x81\x30\x81\x30", "\x1b$B0!", "\x88\x62"} {
		f.Add([]byte(seed), uint(i))
	}
	f.Fuzz(func(t *testing.T, body []byte, charset uint) {
		text, err := Text(body, charsets[charset%uint(len(charsets))])
		if err != nil {
			var problem *wire.Problem
			require.ErrorAs(t, err, &problem)
			require.Equal(t, wire.Malformed, problem.Code)
			return
		}
		require.True(t, utf8.Valid(text))
		require.NotContains(t, string(text), "\x00")
	})
}

// FuzzJudge checks that an accepted body has exactly the numbers that its cases account for.
func FuzzJudge(f *testing.F) {
	for _, seed := range []string{"1\n10 10\n1 1\n2\n2 3\n5 5\n", "2 1 1 1 1 0 1 1 1 1 0\r\x1a", "1\n10 10\n1 1\n-1", "1\n1 1 1 1 1 2", "99999999999999999999", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		request, _, err := ReadJudge([]byte(text), nil)
		if err != nil {
			requireLocated(t, text, err)
			return
		}
		words := strings.FieldsFunc(text, isPadding)[1:]
		for _, problem := range request.Cases {
			words = words[5:]
			for _, beeper := range problem.Beepers {
				y, err := strconv.Atoi(words[1])
				require.NoError(t, err)
				require.EqualValues(t, y, beeper.Y)
				words = words[2:]
			}
		}
		require.Empty(t, words)
	})
}

// BenchmarkLargestBodies reads bodies of the default limit, each made of what costs its reader most.
func BenchmarkLargestBodies(b *testing.B) {
	tour := func(read reader[wire.TourRequest]) func([]byte) {
		return func(text []byte) { _, _, _ = read(text, mustQuery(b, "start=1,1")) }
	}
	points, world, drawn := tour(ReadPoints), tour(ReadWorld), tour(ReadMap)
	plan := func(text []byte) { _, _, _ = ReadPlan(text, mustQuery(b, "")) }
	var route strings.Builder
	for stop := range limits.Stages {
		route.WriteString("The checkpoint with number " + strconv.Itoa(stop) + ",")
	}
	for _, c := range []struct {
		name, unit string
		read       func([]byte)
	}{
		{"points/lines", "\n", points}, {"points/commas", ",", points}, {"points/quotes", "\"\"\n", points},
		{"points/cells", strings.Repeat("1,", 200) + "\n", points}, {"points/spaces", " \n", points},
		{"plan/names", route.String() + "\n", plan}, {"plan/commas", ",\n", plan},
		{"world/walls", "Wall: (2, 2) west\n", world}, {"world/beepers", "Beeper:1,1\n", world}, {"world/capitals", "WALL:1,1 W\n", world},
		{"map/cells", strings.Repeat(".", 5000) + "\n", drawn}, {"map/spaces", " \n", drawn},
	} {
		text := []byte(strings.Repeat(c.unit, limits.DefaultBody/len(c.unit)) + "\n.")
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				c.read(text)
			}
		})
	}
}
