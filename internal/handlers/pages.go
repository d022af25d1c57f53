package handlers

import (
	"net/http"

	"gridwright/internal/web"
)

// mountPages serves the playground and the API reference. They need no token: only their calls to /v1/ do.
func (s *Service) mountPages() {
	pages := web.Handler(http.HandlerFunc(s.notFound))
	for _, pattern := range web.Patterns {
		s.get(pattern, pages)
	}
}
