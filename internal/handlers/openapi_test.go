package handlers

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-chi/chi/v5"
	"github.com/pb33f/libopenapi"
	validator "github.com/pb33f/libopenapi-validator"
	"github.com/pb33f/libopenapi-validator/config"
	openapierrors "github.com/pb33f/libopenapi-validator/errors"
	"github.com/pb33f/libopenapi/datamodel/high/base"
	v3 "github.com/pb33f/libopenapi/datamodel/high/v3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gridwright/api"
	"gridwright/internal/wire"
)

type loadedContract struct {
	paths     map[string]*v3.PathItem
	validator validator.Validator
}

// contract validates strictly: a field or parameter that openapi.yaml does not declare is an error.
var contract = sync.OnceValues(func() (loadedContract, error) {
	document, err := libopenapi.NewDocument(api.OpenAPI)
	if err != nil {
		return loadedContract{}, err
	}
	model, err := document.BuildV3Model()
	if err != nil {
		return loadedContract{}, err
	}
	strict := validator.NewValidatorFromV3Model(&model.Model, config.WithStrictMode(),
		config.WithStrictIgnoredHeadersExtra("X-Content-Type-Options", "Content-Security-Policy", "Content-Disposition", "WWW-Authenticate"))
	strict.SetDocument(document)
	return loadedContract{paths: maps.Collect(model.Model.Paths.PathItems.FromOldest()), validator: strict}, nil
})

func requireValid(t *testing.T, failures []*openapierrors.ValidationError) {
	t.Helper()
	var reasons []string
	for _, failure := range failures {
		reasons = append(reasons, failure.Error())
	}
	require.Empty(t, reasons, "openapi.yaml disagrees")
}

// conform holds an answer to openapi.yaml, and its request too if that was accepted.
func conform(t *testing.T, request *http.Request, requestBody string, response *http.Response, responseBody []byte) {
	t.Helper()
	const slowToValidate = 64 << 10
	loaded, err := contract()
	require.NoError(t, err)
	item := loaded.paths[request.URL.Path]
	if item == nil || item.GetOperations().GetOrZero(strings.ToLower(request.Method)) == nil || len(requestBody)+len(responseBody) > slowToValidate {
		return
	}
	operation := item.GetOperations().GetOrZero(strings.ToLower(request.Method))
	declared := operation.Responses.Codes.GetOrZero(fmt.Sprint(response.StatusCode))
	require.NotNil(t, declared, "openapi.yaml lacks status %d of %s", response.StatusCode, request.URL.Path)
	mediaType, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
	require.NotNil(t, declared.Content.GetOrZero(mediaType), "openapi.yaml lacks %s of %s", mediaType, request.URL.Path)
	if mediaType == "application/json" || mediaType == "application/problem+json" {
		response.Body = io.NopCloser(bytes.NewReader(responseBody))
		_, failures := loaded.validator.GetResponseBodyValidator().ValidateResponseBody(request, response)
		requireValid(t, failures)
	}
	if response.StatusCode != http.StatusOK || request.Method != http.MethodPost {
		return
	}
	for name := range request.URL.Query() {
		isNamed := func(parameter *v3.Parameter) bool { return parameter.Name == name }
		require.True(t, slices.ContainsFunc(operation.Parameters, isNamed), "openapi.yaml lacks ?%s of %s", name, request.URL.Path)
	}
	// The schemas describe the plain spelling. Null for an absent field and a bare integer for a big number are only tolerated.
	tolerated := regexp.MustCompile(`null|"(number|numbers|from|to|offset)":\s*(\[[^\]]*?)?[^"\w]?\b\d+(\.0)?[,\]}]`)
	if strings.HasPrefix(requestBody, "{") && json.Valid([]byte(requestBody)) && !tolerated.MatchString(requestBody) {
		request.Header.Set("Content-Type", "application/json")
		request.Body = io.NopCloser(strings.NewReader(requestBody))
		_, failures := loaded.validator.GetRequestBodyValidator().ValidateRequestBody(request)
		requireValid(t, failures)
	}
}

func TestContractIsValidOpenAPI(t *testing.T) {
	loaded, err := contract()
	require.NoError(t, err)
	_, failures := loaded.validator.ValidateDocument()
	requireValid(t, failures)
	assert.Equal(t, string(api.OpenAPI), newClient(t).get("/openapi.yaml").body)
}

func TestContractAndRouterHaveTheSameRoutes(t *testing.T) {
	loaded, err := contract()
	require.NoError(t, err)
	var declared, routed []string
	for path, item := range loaded.paths {
		for method := range item.GetOperations().KeysFromOldest() {
			declared = append(declared, strings.ToUpper(method)+" "+path)
		}
	}
	require.NoError(t, chi.Walk(newClient(t).service.router, func(method, pattern string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		if isPageAsset := strings.HasSuffix(pattern, "*"); method != http.MethodHead && !isPageAsset {
			routed = append(routed, method+" "+pattern)
		}
		return nil
	}))
	assert.ElementsMatch(t, declared, routed)
}

func propertyNames(schema *base.Schema) []string {
	names := slices.Collect(schema.Properties.KeysFromOldest())
	for _, part := range schema.AllOf {
		names = append(names, propertyNames(part.Schema())...)
	}
	return names
}

func TestContractHasEveryRequestFieldAndWorkingExamples(t *testing.T) {
	loaded, err := contract()
	require.NoError(t, err)
	c := newClient(t)
	for path, item := range loaded.paths {
		if item.Post == nil || path == judgePath {
			continue
		}
		body := item.Post.RequestBody.Content.GetOrZero("application/json")
		_, known, _ := strings.Cut(c.refuse(path, `{"unheard_of":1}`, wire.Invalid, "/unheard_of").Detail, "(known: ")
		assert.ElementsMatch(t, propertyNames(body.Schema.Schema()), strings.Split(strings.TrimSuffix(known, ")"), ", "), path)

		var example map[string]any
		require.NoError(t, body.Example.Decode(&example))
		text, err := json.Marshal(example)
		require.NoError(t, err)
		c.answer(path, string(text))
	}
}
