package dispatch

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
)

// conclusion leaves out what is not the site's to know.
func conclusion(kind, id string, data protocol.ConclusionData) protocol.Conclusion {
	data.GhostOf, data.Title = "", ""
	for i, each := range data.Results {
		// The names in a group may be children's, and a ghost's is that of a player whom an erasure would not find here.
		if data.Group != "" || each.Bot == protocol.BotGhost {
			data.Results[i].Name = ""
		}
	}
	noun, _, _ := strings.Cut(kind, ".")
	return protocol.Conclusion{ID: noun + "_" + id, Type: kind, Data: data}
}

func dataOf(record room.Record) protocol.ConclusionData {
	replay := record.Replay
	return protocol.ConclusionData{
		Replay: replay.ID, Standings: replay.StandingsID, Watch: record.Watch, Mode: replay.Mode, Origin: replay.Origin,
		Results: []protocol.Finisher{},
	}
}

// Round describes a record that has a replay.
func Round(record room.Record) protocol.Conclusion {
	replay, data := record.Replay, dataOf(record)
	data.Assisted, data.Unranked = replay.Assisted, record.Unranked || record.CutShort
	result := compete.Result{Round: &replay}
	for _, player := range replay.Players {
		own := result.RoundOf(player)
		data.Results = append(data.Results, protocol.Finisher{
			ID: player.ID, Name: player.Name, Bot: player.Bot, Won: own.Won || replay.Mode == protocol.Coop,
			Place: own.Place, Cleared: own.Cleared, Presses: own.Presses, TimeMS: own.TimeMS, Points: player.Points,
		})
	}
	return conclusion(protocol.RoundFinished, replay.ID, data)
}

// Series describes a record that ends one. Only those who raced its last round are named.
func Series(record room.Record) protocol.Conclusion {
	series, data := record.Series, dataOf(record)
	data.Mode = protocol.Race
	for _, score := range series.Scores {
		each := protocol.Finisher{ID: score.ID, Won: score.ID == series.Winner, Wins: score.Wins, Points: score.Points}
		if i := slices.IndexFunc(record.Replay.Players, func(p protocol.Result) bool { return p.ID == score.ID }); i >= 0 {
			each.Name, each.Bot = record.Replay.Players[i].Name, record.Replay.Players[i].Bot
		}
		data.Results = append(data.Results, each)
	}
	slices.SortStableFunc(data.Results, func(a, b protocol.Finisher) int {
		return cmp.Or(countOf(b.Won)-countOf(a.Won), b.Points-a.Points, b.Wins-a.Wins)
	})
	return conclusion(protocol.SeriesFinished, series.ID, data)
}

func countOf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// Event describes standings that are final.
func Event(standings protocol.Scoreboard) protocol.Conclusion {
	return conclusion(protocol.EventFinished, standings.ID, protocol.ConclusionData{
		Standings: standings.ID, Mode: protocol.Event, Origin: protocol.Origin{Group: standings.Group}, Results: finishers(standings.Rows),
	})
}

// Challenge describes the table of a challenge that has ended. Homework has no places.
func Challenge(origin protocol.Origin, rows []protocol.Standing) protocol.Conclusion {
	results := finishers(rows)
	for i := range results {
		if origin.Practice {
			results[i].Won, results[i].Place = false, 0
		}
	}
	return conclusion(protocol.ChallengeFinished, origin.Challenge, protocol.ConclusionData{Origin: origin, Results: results})
}

func finishers(rows []protocol.Standing) []protocol.Finisher {
	return compete.Map(rows, func(row protocol.Standing) protocol.Finisher {
		each := protocol.Finisher{ID: row.ID, Won: row.Place == 1, Place: row.Place, Points: row.Points}
		if row.ID != "" {
			each.Name = row.Name
		}
		return each
	})
}
