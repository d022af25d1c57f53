package handlers

import (
	"net/http"

	"gridwright/internal/engine"
	"gridwright/internal/wire"
)

const ndjson = "application/x-ndjson"

// progressStream writes the lines of output=progress that come before the last.
type progressStream struct {
	w     http.ResponseWriter
	begun bool
	ticks int
}

// begin sends the header, unless it has been sent.
func (p *progressStream) begin(status int) {
	if !p.begun {
		p.begun = true
		p.w.Header().Set("Content-Type", ndjson)
		p.w.Header().Set("X-Accel-Buffering", "no") // or nginx holds the lines back
		p.w.WriteHeader(status)
	}
}

// report writes every second snapshot: five lines a second. A failed write cancels the request, and so the solve.
func (p *progressStream) report(progress engine.Progress) {
	if p.ticks++; p.ticks%2 == 0 {
		return
	}
	p.begin(http.StatusOK)
	if event := wire.NewProgressEvent(progress); writeJSONLine(p.w, &event) == nil {
		_ = http.NewResponseController(p.w).Flush()
	}
}
