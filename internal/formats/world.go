package formats

// A Stanford Karel world has a statement on each line, in any letter case. Java's dialect is on the left and
// Python's, which has semicolons, on the right:
//
//	Dimension: (10, 8)       Dimension: (10, 8)       1 x 1 if it is left out
//	Wall: (3, 2) west        Wall: (3, 2); west       or any start of a direction
//	Beeper: (4, 4) 2         Beeper: (4, 4); 2        1 if it is left out; a repeat replaces in Java and adds in Python
//	Karel: (1, 1) east 5     Karel: (1, 1); east      or Turtle; (1, 1) if it is left out
//
// BeeperBag, Speed, Color and Mark have no effect on a tour.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"gridwright/internal/limits"
	"gridwright/internal/wire"
)

// worldLines is enough for every wall of the largest world, and a beeper on every cell.
const worldLines = limits.Walls + limits.ObstacleCells + 100

// ReadWorld reads a Stanford Karel .w file.
func ReadWorld(text []byte, query *wire.Query) (*wire.TourRequest, Lines, error) {
	if err := needLines(text); err != nil {
		return nil, nil, err
	}
	file := worldFile{tourFile: newTourFile(), pileAt: map[wire.Point]int32{}}
	// Room for every line spares a large world the copies of a growing list. What is not used is never touched.
	file.request.World = &wire.World{Walls: make(wire.Walls, 0, min(wire.LineAfter(text), len(text)/len("Wall:1,1w"), limits.Walls))}
	lines := 0
	for line, statement := range filledLines(string(text)) {
		if lines++; lines > worldLines {
			return nil, nil, tooMany(line, "lines", worldLines)
		}
		if err := file.read(line, statement); err != nil {
			return nil, nil, err
		}
		if file.faults.Full() {
			break
		}
	}
	if file.statements == 0 {
		file.faults.Add(wire.Malformed, wire.OnLine(1), `this is not a Karel world, which has lines such as "Dimension: (10, 10)"; check ?input=`)
	}
	for _, p := range file.piles {
		if p.filled {
			if err := file.addBeeper(wire.Beeper{Point: p.cell}, p.line); err != nil {
				return nil, nil, err
			}
		}
	}
	size := cmp.Or(file.size, &wire.Point{X: 1, Y: 1})
	file.request.World.Width, file.request.World.Height = new(wire.Int(size.X)), new(wire.Int(size.Y))
	file.request.Start = cmp.Or(file.request.Start, &wire.Point{X: 1, Y: 1})
	file.origins["/world"] = file.origins["/dimension"]
	return file.finish(query)
}

type worldFile struct {
	*tourFile
	statements int
	size       *wire.Point
	// piles are in the order of their first appearance.
	piles  []pile
	pileAt map[wire.Point]int32
}

// pile is the beepers on one cell.
type pile struct {
	cell   wire.Point
	line   int
	filled bool
}

var (
	placingKeywords = []string{"dimension", "wall", "beeper", "karel", "turtle"}
	idleKeywords    = []string{"beeperbag", "speed", "color", "mark"}
)

// read takes one line; above the statements, one without a colon or a cell is a title.
// It returns only the errors that end the reading.
func (f *worldFile) read(line int, statement string) error {
	if statement[0] == '#' || strings.HasPrefix(statement, "//") {
		return nil
	}
	// The longest statement is a keyword, a cell, a direction and a bag. One word more shows that there are too many.
	words := appendWords(make([]string, 0, 6), statement)
	marked := strings.Contains(statement, ":") || strings.Contains(statement, "(")
	switch {
	case len(words) == 0:
		return nil
	case marked && slices.Contains(placingKeywords, words[0]):
		f.statements++
		return f.place(line, statement, words)
	case slices.Contains(idleKeywords, words[0]):
		f.statements++
	case marked || f.statements > 0 || len(words) > 2 && isNumber(words[1]) && isNumber(words[2]):
		f.faults.Add(wire.Invalid, wire.OnLine(line), "%s is not known; write Dimension, Wall, Beeper, Karel, BeeperBag, Speed, Color or Mark and a colon, "+
			"or # before a comment", wire.Quote(statement))
	}
	return nil
}

// appendWords fills a list to its capacity with a statement's words, in lower case.
func appendWords(words []string, statement string) []string {
	start := 0
	for i := 0; i <= len(statement) && len(words) < cap(words); i++ {
		if i == len(statement) || betweenWords[statement[i]] {
			if word := trim(statement[start:i]); word != "" {
				words = append(words, strings.ToLower(word))
			}
			start = i + 1
		}
	}
	return words
}

var betweenWords = [256]bool{' ': true, '\t': true, ':': true, '(': true, ',': true, ')': true, ';': true}

// place takes a statement whose keyword is followed by a pair of numbers.
func (f *worldFile) place(line int, statement string, words []string) error {
	refuse := func(example string) error {
		f.faults.Add(wire.Invalid, wire.OnLine(line), "%s cannot be read; write it like %q", wire.Quote(statement), example)
		return nil
	}
	point, rest, ok := cutPoint(words[1:])
	switch words[0] {
	case "dimension":
		if !ok || len(rest) > 0 {
			return refuse("Dimension: (10, 8)")
		}
		f.setOnce(&f.size, "dimension", point, line)
	case "wall":
		if !ok || len(rest) != 1 || direction(rest[0]) == "" {
			return refuse("Wall: (3, 2) west")
		}
		return f.addWall(wire.Wall{Point: point, Side: direction(rest[0])}, line)
	case "beeper":
		filled, counted := hasBeepers(rest)
		if !ok || !counted {
			return refuse("Beeper: (4, 4) 1")
		}
		return f.addPile(pile{cell: point, line: line, filled: filled}, strings.Contains(statement, ";"))
	default:
		if !ok || len(rest) > 2 || len(rest) > 0 && direction(rest[0]) == "" {
			return refuse("Karel: (1, 1) east")
		}
		f.setOnce(&f.request.Start, "start", point, line)
	}
	return nil
}

func cutPoint(words []string) (point wire.Point, rest []string, ok bool) {
	if len(words) < 2 {
		return point, nil, false
	}
	numbers := notation{decimal: "."}
	x, xErr := numbers.whole(words[0])
	y, yErr := numbers.whole(words[1])
	return wire.Point{X: x, Y: y}, words[2:], xErr == nil && yErr == nil
}

func direction(word string) string { return complete(word, "north", "south", "east", "west") }

// complete returns the choice that a word is the start of, or "".
func complete(word string, choices ...string) string {
	for _, known := range choices {
		if strings.HasPrefix(known, word) {
			return known
		}
	}
	return ""
}

// hasBeepers reads what follows a beeper's cell.
func hasBeepers(words []string) (filled, ok bool) {
	if len(words) != 1 {
		return true, len(words) == 0
	}
	if complete(words[0], "infinite", "infinity") != "" {
		return true, true
	}
	count, err := strconv.ParseUint(words[0], 10, 64)
	return count > 0, err == nil
}

func (f *worldFile) addWall(wall wire.Wall, line int) error {
	world := f.request.World
	if len(world.Walls) == limits.Walls {
		return tooMany(line, "walls", limits.Walls)
	}
	world.Walls = append(world.Walls, wall)
	f.origins.add("/world/walls", line)
	return nil
}

func (f *worldFile) addPile(p pile, adds bool) error {
	if at, known := f.pileAt[p.cell]; known {
		if earlier := &f.piles[at]; !adds || !earlier.filled {
			*earlier = p
		}
		return nil
	}
	// Editors leave a line with a count of 0 for every cell that was ever clicked, so the limit on beepers is too low here.
	if len(f.piles) == limits.ObstacleCells {
		return tooMany(p.line, "cells with a Beeper line", limits.ObstacleCells)
	}
	f.pileAt[p.cell] = int32(len(f.piles))
	f.piles = append(f.piles, p)
	return nil
}
