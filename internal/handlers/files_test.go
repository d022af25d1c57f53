package handlers

import (
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gridwright/internal/wire"
)

var redraw = flag.Bool("redraw", false, "draw the pictures in docs/images again")

const tourFiles, planFiles, checkFiles = "/v1/karel/shortest?", "/v1/quest/matrix?", "/v1/quest/check?"

func TestTheManualsPicturesAreTheServices(t *testing.T) {
	c := newClient(t)
	for request, path := range map[string]string{"tour.json": tourFiles, "plan.json": planFiles, "check.csv": checkFiles + "input=csv&"} {
		request = filepath.Join("..", "..", "docs", "images", request)
		body, err := os.ReadFile(request)
		require.NoError(t, err)
		drawn, file := c.answer(path+"output=svg", string(body)).body, strings.TrimSuffix(request, filepath.Ext(request))+".svg"
		if *redraw {
			require.NoError(t, os.WriteFile(file, []byte(drawn), 0o644))
		}
		stored, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.Equal(t, string(stored), drawn, "run: go test ./internal/handlers -run Pictures -redraw")
	}
}

func TestFilesGiveTheAnswerOfJSON(t *testing.T) {
	c := newClient(t)
	for _, same := range []struct{ query, file, json string }{
		{
			"input=csv&start=first&round_trip=false&decimal=point&charset=windows-1251", "Name;Y;X\r\ndock;1;1\r\n\xdf;3;2.000\r\n",
			`{"start":{"x":1,"y":1},"round_trip":false,"beepers":[{"x":2,"y":3,"id":"Я"}]}`,
		},
		{
			"input=world&end=3,1&method=permutations", "Dimension: (3, 2)\rWall: (2, 1) w\rBeeper: (2, 1)",
			`{"world":{"width":3,"height":2,"walls":[{"x":1,"y":1,"side":"east"}]},"start":{"x":1,"y":1},"end":{"x":3,"y":1},"beepers":[{"x":2,"y":1}]}`,
		},
		{"input=map", "K#B\n...\n", `{"world":{"map":[".#.","..."]},"start":{"x":1,"y":2},"beepers":[{"x":3,"y":2}]}`},
	} {
		for _, output := range []string{"output=csv&separator=semicolon", "output=svg"} {
			assert.Equal(t, c.answer(tourFiles+output, same.json).body, c.answer(tourFiles+output+"&"+same.query, same.file).body, same.query)
		}
	}
}

func TestLateFaultsInFilesHaveTheirPlace(t *testing.T) {
	c := newClient(t)
	c.refuse(tourFiles+"input=map", "K.#.\n\n..#B\n", wire.Infeasible, "line 3")
	c.refuse(tourFiles+"input=map&end=2,1", "K#E\n", wire.Infeasible, "?end")
	c.refuse(tourFiles+"input=map&round_trip=true", "K.E\n", wire.Invalid, "?round_trip")
	c.refuse(tourFiles+"input=map&method=permutations", "K............\nBBBBBBBBBBBBB\n", wire.LimitExceeded, "line 2")
	c.refuse(tourFiles+"input=world", "Dimension: (2, 1)\nWall: (2, 1); west\nBeeper: (2, 1); 1\n", wire.Infeasible, "line 3")
	c.refuse(tourFiles+"input=world&start=3,1", "Dimension: (2, 1)\nKarel: (1, 1); east\n", wire.Invalid, "?start")
	c.refuse(tourFiles+"input=csv&start=1,1&ende=2,2", "1,1\n", wire.Invalid, "?ende")
	c.refuse(checkFiles+"input=csv&capacity=0", "1,2\n2,1\n", wire.Invalid, "?capacity")
	c.refuse(checkFiles+"input=csv&header=yes", "1,2\n2,1\n", wire.Invalid, "?header")
	c.refuse(planFiles+"output=csv&separator=tab", `{"teams":2}`, wire.Invalid, "?separator")
}

func TestPlanOutputs(t *testing.T) {
	c := newClient(t)
	const request = `{"team_names":["=Red","Blue; dark"],"checkpoint_names":["Mill","-1 floor"],"start_time":"10:00","stage_minutes":20}`
	replies := map[string]reply{}
	for output, contentType := range map[string]string{"csv": "text/csv", "html": "text/html", "svg": "image/svg+xml"} {
		replies[output] = c.answer(planFiles+"output="+output, request)
		assert.Equal(t, contentType+"; charset=utf-8", replies[output].header.Get("Content-Type"))
		assert.Equal(t, "done", replies[output].header.Get("Gridwright-Stopped"))
		assert.Contains(t, replies[output].body, "10:20")
	}
	table := replies["csv"].body
	assert.Equal(t, "\uFEFFTeam,Stage 1 (10:00),Stage 2 (10:20)\r\n'=Red,Mill,'-1 floor\r\n\"Blue; dark\",'-1 floor,Mill\r\n", table)
	assert.Contains(t, c.answer(checkFiles+"rows=teams&header=true&labels=true", table, "Content-Type", "text/csv").body,
		`"matrix":[["Mill","-1 floor"],["-1 floor","Mill"]],"valid":true`)
}

func TestPicturesHaveALimit(t *testing.T) {
	c := newClient(t)
	c.refuse(planFiles+"output=svg", `{"teams":318}`, wire.LimitExceeded, "?output")
	c.refuse(planFiles+"output=html", `{"teams":318}`, wire.LimitExceeded, "?output")
	c.refuse(checkFiles+"input=csv&output=svg", c.answer(planFiles+"output=csv", `{"teams":318}`).body, wire.LimitExceeded, "?output")
}

// FuzzRoutes sends any body to any route, for any output. None may end in an error of the service's own.
func FuzzRoutes(f *testing.F) {
	const grid = `"shape":[2,2],"radix":2,"group":"full"`
	seeds := []struct{ path, body string }{
		{tourFiles, `{"world":{"map":["..#","..."],"walls":[{"x":1,"y":1,"side":"north"}],"blocked":[]},"start":{"x":1,"y":1},"end":{"x":2,"y":2},"beepers":[{"x":3,"y":1,"id":"a"}]}`},
		{tourFiles + "output=svg", `{"world":{"width":9,"height":9},"start":{"x":1,"y":1},"round_trip":false,"method":"permutations","beepers":[{"x":5.0,"y":1e0}]}`},
		{tourFiles + "output=csv&input=csv&start=first", "x,y,id\n1,1,a\n2,3,=b\n"},
		{tourFiles + "output=svg&input=world", "Dimension: (3, 2)\nWall: (2, 1) w\nBeeper: (2, 1)\n"},
		{tourFiles + "output=svg&input=map", "K#B\n..E\n"},
		{"/v1/karel/judge", "1\n10 10\n1 1\n1\n2 3\n"},
		{planFiles + "output=svg", `{"teams":6,"checkpoints":3,"stages":2,"capacity":2,"min_teams":2,"objective":"opponents","shuffle":true,"seed":1,"max_iterations":99}`},
		{planFiles + "output=html", `{"team_names":["a","b"],"checkpoint_names":["c","d"],"start_time":"9:30","stage_minutes":5,"method":"backtracking"}`},
		{planFiles + "output=csv", `{"teams":2,"travel":[[0,1.5],[2,0]],"max_route_travel":3}`},
		{checkFiles, `{"matrix":[["a","b"],["b","c"]],"checkpoint_names":["a","b"],"rows":"stages"}`},
		{checkFiles + "output=svg", `{"matrix":[[1,2,1],[1,2,7]],"checkpoint_names":["a","b"],"min_teams":2,"capacity":2}`},
		{checkFiles + "output=svg&input=csv&rows=stages", "Stage,Red,Blue\n1,a,b\n2,b,a\n"},
		{"/v1/symmetry/canonical", `{` + grid + `,"number":"5","include":["orbit","rank"],"cell_order":"column"}`},
		{"/v1/symmetry/canonical", `{"alphabet":".XO","shape":[3],"word":"XO.","relabel":[1,2],"generators":[[1,2,0]],"wrap":true}`},
		{"/v1/symmetry/dedupe", `{"group":"rotations","grids":[[[1,0],[0,-1]],[[0,1],[-1,0]]],"include":["transforms"]}`},
		{"/v1/symmetry/count", `{` + grid + `,"content":[2,2]}`},
		{"/v1/symmetry/enumerate?output=text", `{` + grid + `,"offset":"1","to":"16","limit":3,"form":"grid"}`},
		{"/v1/symmetry/shards", `{` + grid + `,"count":3}`},
		{"/v1/symmetry/sample", `{` + grid + `,"count":2,"seed":1,"form":"cells"}`},
	}
	config := testConfig()
	config.MaxTimeLimit, config.MaxMemory = 20*time.Millisecond, 8<<20 // keeps every run short
	service := New(config)
	f.Cleanup(func() { service.Shutdown(0) })
	for i, seed := range seeds {
		f.Add(uint(i), seed.body)
	}
	f.Fuzz(func(t *testing.T, route uint, body string) {
		seed, recorder := seeds[route%uint(len(seeds))], httptest.NewRecorder()
		service.ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, seed.path, strings.NewReader(body)))
		require.Contains(t, []int{http.StatusOK, http.StatusBadRequest, http.StatusUnprocessableEntity, http.StatusServiceUnavailable}, recorder.Code)
		if body == seed.body && !strings.Contains(recorder.Body.String(), string(wire.BudgetExhausted)) {
			require.Equal(t, http.StatusOK, recorder.Code, recorder.Body.String())
		}
	})
}
