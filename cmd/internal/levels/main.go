// Command levels makes the game's levels, and prints them as a module of the browser client:
//
//	go run ./cmd/internal/levels > web/client/levels/catalogue.js
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
)

const heading = "// Written by cmd/internal/levels. Do not edit.\nexport default "

// A listing is a level as the browser reads it. Cells are numbered row by row, from 0.
type listing struct {
	Chapter string   `json:"chapter"`
	Rule    string   `json:"rule"`
	Board   []string `json:"board"`
	Wiring  []int    `json:"wiring,omitempty"`
	// Solution is a shortest one, so its length is par.
	Solution []int `json:"solution"`
	// Quiet is a basis of the sets of presses that change nothing.
	Quiet      [][]int `json:"quiet"`
	Difficulty float64 `json:"difficulty"`
}

func main() {
	module, err := catalogue()
	if err == nil {
		_, err = os.Stdout.Write(module)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func catalogue() ([]byte, error) {
	var lines [][]byte
	for _, c := range chapters {
		levels, err := c.levels()
		if err != nil {
			return nil, fmt.Errorf("chapter %s: %w", c.name, err)
		}
		for _, l := range levels {
			line, err := json.Marshal(l.listing(c.name))
			if err != nil {
				return nil, err
			}
			lines = append(lines, line)
		}
	}
	return fmt.Appendf(nil, "%s[\n%s\n];\n", heading, bytes.Join(lines, []byte(",\n"))), nil
}

func (l level) listing(chapter string) listing {
	e := listing{
		Chapter: chapter, Rule: l.circuit.Name(), Board: l.rows(l.lights), Wiring: l.circuit.Wiring.Patterns(),
		Solution: l.shortest[0].cells(), Quiet: [][]int{}, Difficulty: math.Round(l.difficulty*10) / 10,
	}
	for _, quiet := range l.quiet {
		e.Quiet = append(e.Quiet, quiet.cells())
	}
	return e
}
