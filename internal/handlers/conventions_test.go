package handlers

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"gridwright/internal/wire"
)

func TestMalformedBodies(t *testing.T) {
	c := newClient(t)
	for _, bad := range []struct{ body, place, detail string }{
		{" \n", "line 2", "empty"},
		{"{\r\n\"start\":{", "line 2", "ends too early"},
		{"{\r\"seed\":1,\r}", "line 2", "not JSON"},
		{sampleTour + "}", "line 1", "not JSON"},
		{"{start:1}", "line 1", "not JSON"},
		{"@tour.json", "line 1", "file name"},
		{`{"seed":1,"seed":2}`, "/seed", "twice"},
		{`{"start":{"x":1,"x":2}}`, "/start/x", "twice"},
		{`{"beepers":[{"x":1,"y":1},]}`, "line 1", "not JSON"},
		{"{\n\"method\":\"\xff\"}", "line 2", "charset"},
		{"{\x00}\x00", "line 1", "charset"},
		{"\xff\xfe{\x00}", "line 1", "charset"},
	} {
		assert.Contains(t, c.refuse(shortestPath, bad.body, wire.Malformed, bad.place).Detail, bad.detail)
	}
}

func TestFieldsOfEveryRequest(t *testing.T) {
	c := newClient(t)
	for _, bad := range []struct {
		field         string
		code          wire.Code
		place, detail string
	}{
		{`"max_iteratoins":1`, wire.Invalid, "/max_iteratoins", `the nearest is "max_iterations"`},
		{`"max_iterations":0`, wire.Invalid, "/max_iterations", "the least allowed is 1"},
		{`"time_limit_ms":"500"`, wire.Invalid, "/time_limit_ms", `the string "500"`},
		{`"time_limit_ms":60001`, wire.LimitExceeded, "/time_limit_ms", "60000"},
		{`"seed":9007199254740992`, wire.Invalid, "/seed", "9007199254740991"},
		{`"seed":-1`, wire.Invalid, "/seed", "-1"},
	} {
		assert.Contains(t, c.refuse(shortestPath, "{"+sampleFields+","+bad.field+"}", bad.code, bad.place).Detail, bad.detail)
	}
	c.refuse(shortestPath, "[]", wire.Invalid, "the body")
}

func TestMessagesStayShort(t *testing.T) {
	c, long := newClient(t), strings.Repeat("9", 1<<20)
	for _, body := range []string{
		`{"` + long + `":1}`, `{"seed":` + long + `}`, `{"seed":"` + long + `"}`, `{"seed":0.` + long + `}`, `{"seed":1e` + long + `}`,
		`{"start":{"` + long + `":1}}`, "{" + sampleFields + `,"method":"` + long + `"}`, `{"seed":1} ` + long,
	} {
		got := c.post(shortestPath, body)
		assert.Contains(t, []int{http.StatusBadRequest, http.StatusUnprocessableEntity}, got.status)
		assert.Less(t, len(got.body), 1000, got.body[:min(300, len(got.body))])
	}
	c.refuse(shortestPath, "{\n\"\\\""+long+`" :1}`, wire.Invalid, "line 2")
	c.refuse(shortestPath, `{"method":"\"`+long+`","start":{"x":1,"y":1},"beepers":[]}`, wire.Invalid, "/method")
	outside := `{"world":{"width":1,"height":1},"start":{"x":1,"y":1},"beepers":[` + strings.Repeat(`{"x":2,"y":1},`, 500) + `{"x":2,"y":1}]}`
	assert.Len(t, c.refuse(shortestPath, outside, wire.Invalid, "/beepers/0/x").Errors, 20)
}

func TestQueryParameters(t *testing.T) {
	c := newClient(t)
	assert.Contains(t, c.refuse(shortestPath+"?ouptut=svg", sampleTour, wire.Invalid, "?ouptut").Detail, `the nearest is "output"`)
	assert.Contains(t, c.refuse(shortestPath+"?seed=1", sampleTour, wire.Invalid, "?seed").Detail, "goes in the body")
	c.refuse(shortestPath+"?output=pdf", sampleTour, wire.Invalid, "?output")
	c.refuse(shortestPath+"?output=json&output=json", sampleTour, wire.Invalid, "?output")
	c.refuse(shortestPath+"?charset=klingon", sampleTour, wire.Invalid, "?charset")
	c.refuse(shortestPath+"?%ff=%zz", sampleTour, wire.Invalid, "")
	c.refuse(shortestPath+"?%ff=1", sampleTour, wire.Invalid, "")
}

func TestEncodings(t *testing.T) {
	c, body := newClient(t), `{"start":{"x":0,"y":0},"beepers":[{"x":1,"y":1,"id":"Склад"}]}`
	utf16, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(body)
	require.NoError(t, err)
	cyrillic, err := charmap.Windows1251.NewEncoder().String(body)
	require.NoError(t, err)
	for _, got := range []reply{
		c.answer(shortestPath, "\uFEFF"+body),
		c.answer(shortestPath, utf16, "Content-Type", "application/json; charset=utf-8"),
		c.answer(shortestPath+"?charset=windows-1251", "\uFEFF"+body),
		c.answer(shortestPath, cyrillic, "Content-Type", "text/plain; charset=CP1251"),
	} {
		assert.Contains(t, got.body, "Склад")
	}
}

func TestUnknownRoutesAndMethods(t *testing.T) {
	c := newClient(t)
	c.refuse("/v1/nothing", "{}", wire.NotFound, "")
	c.refuse("/healthz", "{}", wire.MethodNotAllowed, "")
	assert.Equal(t, "POST", c.get(shortestPath).header.Get("Allow"))
	assert.Equal(t, "GET, HEAD", c.send("BREW", "/readyz", "").header.Get("Allow"))
	assert.Equal(t, http.StatusNotFound, c.send("BREW", "/coffee", "").status)
	assert.Equal(t, http.StatusOK, c.send(http.MethodHead, "/healthz", "").status)
}

func TestBodyLimit(t *testing.T) {
	c := newClient(t, func(config *Config) { config.MaxBody = int64(len(sampleTour)) })
	c.answer(shortestPath, sampleTour)
	c.refuse(shortestPath, sampleTour+" ", wire.BodyTooLarge, "")

	chunked := io.MultiReader(strings.NewReader(sampleTour + " "))
	response, err := c.server.Client().Post(c.server.URL+shortestPath, "", chunked)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, http.StatusRequestEntityTooLarge, response.StatusCode)
}

func TestToken(t *testing.T) {
	c := newClient(t, func(config *Config) { config.Token = "open sesame" })
	c.refuse(shortestPath, sampleTour, wire.Unauthorized, "")
	for header, status := range map[string]int{
		"Bearer open sesame": http.StatusOK, "bearer open sesame": http.StatusOK,
		"Bearer open": http.StatusUnauthorized, "Bearer open sesame2": http.StatusUnauthorized, "Basic open sesame": http.StatusUnauthorized,
	} {
		assert.Equal(t, status, c.post(shortestPath, sampleTour, "Authorization", header).status, header)
	}
	c.awaitMetric(4, "http_requests_total", `route="`+shortestPath+`"`, `code="401"`)
}
