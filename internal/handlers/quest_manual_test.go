package handlers

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestQuestManual sends each curl example, and finds each member of the comment below it in the answer.
func TestQuestManual(t *testing.T) {
	page, err := os.ReadFile("../../docs/quest.md")
	require.NoError(t, err)
	curl := regexp.MustCompile(`curl '?localhost:8080([^' ]+)'? .*?-d '\{([^']*)'(?:\r?\n# (\{.*), …\})?`)
	examples := curl.FindAllStringSubmatch(string(page), -1)
	require.Len(t, examples, strings.Count(string(page), "\ncurl "))
	c := newClient(t)
	for _, example := range examples {
		path, fields, comment := example[1], example[2], example[3]
		// A budget of work, not of time, gives the same answer on any machine.
		body := c.answer(path, `{"time_limit_ms":60000,"max_iterations":600000,`+fields).body
		if comment == "" {
			continue
		}
		var got, shown map[string]jsontext.Value
		require.NoError(t, json.Unmarshal([]byte(body), &got))
		require.NoError(t, json.Unmarshal([]byte(comment+"}"), &shown))
		for name, value := range shown {
			assert.JSONEq(t, string(value), string(got[name]), "%s of {%s", name, fields)
		}
	}
}
