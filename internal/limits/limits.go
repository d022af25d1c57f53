// Package limits names and explains every limit on a request. Each is checked before memory is spent on it.
package limits

import "time"

// Requests and answers.
const (
	// DefaultBody holds 100,000 beepers with long ids. The flag --max-body changes it.
	DefaultBody = 32 << 20
	// FreeBody is read without a charge to --max-memory and decoded at once, so that small requests pass an overload.
	FreeBody = 16 << 10
	// Nesting is far above the nine levels of a list of 8-axis grids, and keeps decoding shallow.
	Nesting = 32
	// NameLength, in characters, keeps a name printable on a card.
	NameLength = 200
	// Answer bounds the bytes of one answer. It is estimated before the answer is built.
	Answer = 64 << 20
	// DedupeAnswer takes the place of Answer for a dedupe, so that a million numbers of the 3 × 6 grid fit when no two are copies.
	DedupeAnswer = 96 << 20
	// Drawn bounds the stops or cells of an SVG or HTML answer; browsers stall past it.
	Drawn = 100_000
	// Faults bounds the entries of a problem's errors; more would only repeat the first ones.
	Faults = 20
	// SafeInteger is the largest JSON integer that jq and JavaScript pass on unrounded.
	SafeInteger = 1<<53 - 1
)

// Time.
const (
	// DefaultTime is the budget of a request that names none.
	DefaultTime = 2 * time.Second
	// DefaultMaxTime keeps one request from holding a worker for long. The flag --max-time-limit changes it.
	DefaultMaxTime = time.Minute
	// Stall is how long headers may take, and how long a transfer may make no headway.
	Stall = 10 * time.Second
)

// Tours.
const (
	// Coordinate lets a coordinate, and the difference of two, fit in 32 bits.
	Coordinate = 1_000_000_000
	// Beepers is the largest tour that is solved well in ten seconds and 400 MiB.
	Beepers = 100_000
	// PermutationCells has 479 million orders: seconds of work. One more takes a minute.
	PermutationCells = 12
	// JudgeCases and JudgeBeepers bound a whole judge body.
	JudgeCases   = 100_000
	JudgeBeepers = 1_000_000
	// ObstacleCells bounds a world with obstacles, which is held cell by cell.
	ObstacleCells = 1_000_000
	// Walls is every inner wall of the largest world with obstacles.
	Walls = 2 * ObstacleCells
	// ObstacleStops bounds the table of distances around obstacles: 16 MB.
	ObstacleStops = 2_000
	// ObstacleWork bounds stops × cells, the cost of one breadth-first search per stop.
	ObstacleWork = 100_000_000
)

// Symmetry.
const (
	// Axes bounds a grid's dimension; the full group of 8 equal axes already has ten million members.
	Axes = 8
	// GridCells lets a cell's position fit in 16 bits.
	GridCells = 10_000
	// Radix lets a cell's value fit in 16 bits.
	Radix = 65_536
	// Generators is more than any group within GroupTable needs.
	Generators = 64
	// GroupTable bounds group order × cells, the size of a group's tables.
	GroupTable = 20_000_000
	// CountingStates bounds a table of partial counts.
	CountingStates = 1_000_000
	// Configurations bounds those going into or out of one request, an orbit too.
	Configurations = 1_000_000
	// ConfigurationCells bounds configurations × cells.
	ConfigurationCells = 20_000_000
	// Includes bounds the entries of include, which has two names to offer.
	Includes = 16
	// Shards is more machines than one search uses.
	Shards = 10_000
)

// Quests.
const (
	// Teams, Checkpoints and Stages keep a plan within a million cells.
	Teams       = 1_000
	Checkpoints = 1_000
	Stages      = 1_000
	// Travel bounds the minutes of one leg, so that sums stay precise.
	Travel = 1_000_000
	// StageMinutes is a day.
	StageMinutes = 1_440
	// Findings bounds the problems and the shared legs that a check lists.
	Findings = 1_000
)
