package metric

import "time"

// Meter is the clock by which a solve is planned. It adds up fixed estimates of what each piece
// of work costs on a recent server core, so it reads the same in every run of the same request.
type Meter struct{ spent time.Duration }

// Charge adds the cost of some pieces of work.
func (m *Meter) Charge(pieces int, each time.Duration) { m.spent += time.Duration(pieces) * each }

// Spent is the estimated time of all work so far.
func (m *Meter) Spent() time.Duration { return m.spent }
