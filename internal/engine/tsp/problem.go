// Package tsp finds the shortest walk over a set of nodes, with a proved lower bound on its length.
package tsp

import (
	"gridwright/internal/engine/tsp/metric"
	"gridwright/internal/engine/tsp/sweep"
)

// Point is a place on the plane. Both coordinates lie within ±10^9.
type Point = metric.Point

// Ending says where a walk, which starts at node 0, finishes.
type Ending uint8

const (
	// RoundTrip returns to node 0.
	RoundTrip Ending = iota
	// FixedEnd finishes at the last node. It needs two nodes or more.
	FixedEnd
	// FreeEnd finishes at whichever node is best.
	FreeEnd
)

// Problem is a walk over one or more distinct points.
type Problem struct {
	Points []Point
	// Table, if not nil, replaces the Manhattan metric: from node i to node j is Table[i*len(Points)+j].
	// It holds the lengths of shortest paths on the grid, so it is symmetric, obeys the triangle
	// inequality, and no entry is below or of another parity than the Manhattan distance.
	Table []int32
	// Network may give the streets behind the table, for a sweep. Solving changes it.
	Network *sweep.Network
	Ending  Ending
}

func (p Problem) walk() metric.Walk {
	return metric.Walk{Points: p.Points, Table: p.Table, FixedEnd: p.Ending == FixedEnd, FreeEnd: p.Ending == FreeEnd}
}

// Tour is a walk and the evidence for it.
type Tour struct {
	// Order lists every node once, node 0 first.
	Order  []int32
	Length int64
	// LowerBound is proved: no walk is shorter.
	LowerBound int64
}
