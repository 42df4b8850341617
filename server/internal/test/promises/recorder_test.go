//go:build unix

package promises

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/lightsout/lightsout/room/board"
)

// pauseAfterAct follows each act, so that every run's server has done all that the act causes.
const pauseAfterAct = 150 * time.Millisecond

// recorder holds a conversation with a server, and keeps its steps.
type recorder struct {
	*wire
	steps []step
}

type guest struct{ id, name, token string }

var nobody, operator = guest{}, guest{token: operatorToken}

func (r *recorder) wait(d time.Duration) {
	r.steps = append(r.steps, step{WaitMS: d.Milliseconds()})
	time.Sleep(d)
}

func (r *recorder) varying(fields ...string) { r.steps = append(r.steps, step{Varying: fields}) }

// call makes a request, whose route is under /api/v1 unless its path starts with a slash.
func (r *recorder) call(status int, who guest, route string, body ...string) doc {
	r.t.Helper()
	s := step{Request: route, Token: who.token}
	if !strings.Contains(route, " /") {
		s.Request = strings.Replace(route, " ", " /api/v1/", 1)
	}
	s.Text = strings.Join(body, "")
	if strings.HasPrefix(s.Text, "{") {
		s.Body, s.Text = decode([]byte(s.Text)), ""
	}
	s = r.request(s)
	if s.Status != status {
		r.t.Fatalf("%s answered %d: %v", route, s.Status, s.Answer)
	}
	r.steps = append(r.steps, s)
	time.Sleep(pauseAfterAct)
	return doc{s.Answer}
}

func (r *recorder) guest(name string) guest {
	made := r.call(201, nobody, "POST players", fmt.Sprintf(`{"name":%q}`, name))
	return guest{made.text("id"), name, made.text("token")}
}

func (r *recorder) room(host guest, settings string) string {
	return r.call(201, host, "POST rooms", settings).text("id")
}

// peer is one socket of a conversation.
type peer struct {
	*recorder
	name string
	n    int
	// welcome is the room as it was on joining.
	welcome doc
}

func (r *recorder) dial(name, room string, hello string) *peer {
	p := &peer{recorder: r, name: fmt.Sprintf("%s-%d", name, len(r.sockets))}
	r.steps = append(r.steps, step{Socket: p.name, Open: "/ws/" + room})
	r.open(p.name, "/ws/"+room)
	return p.tell(hello)
}

func (r *recorder) knock(who guest, room string) *peer {
	return r.dial(who.name, room, fmt.Sprintf(`{"t":"hello","role":"player","token":%q,"client":"tab"}`, who.token))
}

func (r *recorder) join(who guest, room string) *peer {
	r.t.Helper()
	p := r.knock(who, room)
	welcome := p.hear("welcome")
	p.welcome, p.n = welcome.at("room"), int(welcome.at("you", "acked").value.(float64))
	return p
}

func (r *recorder) watch(who guest, room string) *peer {
	r.t.Helper()
	hello := `{"t":"hello","role":"spectator"}`
	if who != nobody {
		hello = fmt.Sprintf(`{"t":"hello","role":"spectator","token":%q}`, who.token)
	}
	p := r.dial("spectator", room, hello)
	p.welcome = p.hear("welcome").at("room")
	return p
}

func (p *peer) tell(message string) *peer {
	s := step{Socket: p.name, Send: decode([]byte(message))}
	p.steps = append(p.steps, s)
	p.send(p.name, s.Send)
	time.Sleep(pauseAfterAct)
	return p
}

// do sends the next command, with any further fields as JSON.
func (p *peer) do(command string, fields ...string) *peer {
	p.n++
	return p.tell("{" + strings.Join(append([]string{fmt.Sprintf(`"t":%q,"n":%d`, command, p.n)}, fields...), ",") + "}")
}

func (p *peer) press(round, x, y int) *peer {
	return p.do("press", fmt.Sprintf(`"round":%d,"x":%d,"y":%d`, round, x, y))
}

// hear waits for a message of a type whose JSON holds all of the texts.
func (p *peer) hear(messageType string, texts ...string) doc {
	p.t.Helper()
	message := p.receive(p.name, messageType, func(message any) error {
		for _, text := range texts {
			if encoded := string(must(json.Marshal(message))); !strings.Contains(encoded, text) {
				return fmt.Errorf("no %s in %s", text, encoded)
			}
		}
		return nil
	})
	p.steps = append(p.steps, step{Socket: p.name, Receive: message})
	return doc{message}
}

func (p *peer) acked() { p.t.Helper(); p.hear("ack", fmt.Sprintf(`"n":%d`, p.n)) }

// pressed waits for the receipt of the last command, a press.
func (p *peer) pressed() { p.t.Helper(); p.hear("delta", fmt.Sprintf(`,%d]`, p.n)) }

func (p *peer) refused(code string) { p.t.Helper(); p.hear("refused", code) }

func (p *peer) sees(texts ...string) doc { p.t.Helper(); return p.hear("state", texts...).at("room") }

func (p *peer) dropped(code string) {
	p.t.Helper()
	p.hear("error", code)
	p.hear(closed)
}

// win waits for a race's round, clears its board with a pause before each press, and gives its replay's id.
func (p *peer) win(round int, pause time.Duration) string {
	p.t.Helper()
	inRound := fmt.Sprintf(`"round":%d`, round)
	room := p.sees(`"playing"`, inRound)
	var puzzle board.Board
	check(json.Unmarshal(must(json.Marshal(room.list("board"))), &puzzle))
	for _, cell := range must(board.Solve(p.t.Context(), board.Rule(room.text("rule")), &puzzle)).Presses {
		time.Sleep(pause)
		p.press(round, cell.X, cell.Y)
	}
	return p.sees(`"replay"`, inRound).text("replay")
}
