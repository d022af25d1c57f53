package handlers

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
)

func conform(t *testing.T, _ *http.Request, response *http.Response) {
	t.Helper()
	require.NotEmpty(t, response.Header.Get("Content-Type"))
}
