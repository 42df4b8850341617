package compete

// Ranking says what a leaderboard ranks.
type Ranking string

// The rankings.
const (
	ByRating  Ranking = "rating"
	ByFastest Ranking = "fastest"
	// DailyByTime and DailyByPresses have the same rows. The second goes by presses and then by time.
	DailyByTime    Ranking = "daily"
	DailyByPresses Ranking = "daily_presses"
)

// Leaderboard names one. Name is a pool, or for the daily board a date, which the caller has checked.
type Leaderboard struct {
	Ranking Ranking
	Name    string
}

// Index lists the leaderboard's players, the best first.
func (l Leaderboard) Index() string { return "table:" + string(l.Ranking) + ":" + l.Name }
