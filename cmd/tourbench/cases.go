package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// tourCase is a case file: a round trip and what is known about it.
type tourCase struct {
	name string

	// Best is the shortest length known, or 0.
	Best    int64   `json:"best,omitempty"`
	Proven  bool    `json:"proven,omitempty"`
	Source  string  `json:"source,omitempty"`
	Request request `json:"request"`
}

// request is the part of POST /v1/karel/shortest that the peers can solve too.
type request struct {
	World   *world `json:"world,omitempty"`
	Start   cell   `json:"start"`
	Beepers []cell `json:"beepers"`
}

type world struct {
	Width   int    `json:"width"`
	Height  int    `json:"height"`
	Blocked []cell `json:"blocked,omitempty"`
}

type cell struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// UnmarshalJSON refuses walls, ends and the like: ignoring them would measure another problem.
func (r *request) UnmarshalJSON(data []byte) error {
	type plain request
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode((*plain)(r)); err != nil {
		return fmt.Errorf("a request takes only start, beepers and a world of width, height and blocked: %w", err)
	}
	return nil
}

func (w *world) contains(c cell) bool {
	return 1 <= c.X && c.X <= w.Width && 1 <= c.Y && c.Y <= w.Height
}

// filter picks cases by their number of beepers and their name.
type filter struct {
	least, most int
	name        *regexp.Regexp
}

// readCases returns the folder's cases that pass the filter, smallest first.
func readCases(folder string, keep filter) ([]tourCase, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var cases []tourCase
	for _, entry := range entries {
		name, isCase := strings.CutSuffix(entry.Name(), ".json")
		if !isCase || !keep.name.MatchString(name) {
			continue
		}
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		c := tourCase{name: name}
		if err := json.Unmarshal(data, &c); err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name(), err)
		}
		if c.Request.Beepers == nil {
			return nil, fmt.Errorf("%s has no request.beepers", entry.Name())
		}
		if keep.least <= c.size() && c.size() <= keep.most {
			cases = append(cases, c)
		}
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("no *.json case in %s passes -min, -max and -name", folder)
	}
	slices.SortStableFunc(cases, func(a, b tourCase) int { return cmp.Compare(a.size(), b.size()) })
	return cases, nil
}

func (c tourCase) size() int { return len(c.Request.Beepers) }

func (c tourCase) write(folder string) error {
	data, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, c.name+".json"), append(data, '\n'), 0o644)
}
