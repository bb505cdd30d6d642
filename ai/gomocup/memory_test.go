package gomocup

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTablesGrowOnlyWithinTheLimitAndWhenThereIsTime(t *testing.T) {
	const (
		limit     = "INFO max_memory 52428800;" // leaves 9 MB for tables
		shortTurn = "INFO timeout_turn 30;TURN 1,1;"
	)
	for script, want := range map[string]int{
		"START 15":         modestMB,
		limit + "START 15": 9,
		"START 15;INFO rule 4;" + limit + shortTurn:     modestMB,
		"START 15;" + limit + "TURN 1,1":                9,
		"START 15;TURN 1,1":                             16,
		"START 15;" + shortTurn + "RESTART":             16,
		"START 15;" + limit + shortTurn + "RESTART":     9,
		"START 15;BEGIN;" + limit + shortTurn:           modestMB,
		"START 15;INFO max_memory 1000000;" + shortTurn: 1,
	} {
		s := server{Options: Options{Level: quick}, seeds: rand.New(rand.NewPCG(1, 0))}
		s.Level.MemoryMB = 16
		for command := range readLines(strings.NewReader(strings.ReplaceAll(script, ";", "\n"))) {
			if _, err := s.obey(t.Context(), command); err != nil {
				t.Fatalf("%s: %v", script, err)
			}
		}
		if s.tableMB != want {
			t.Errorf("%s: %d MB, want %d", script, s.tableMB, want)
		}
	}
}
