// Package peers lets a node ask another about what only that one has in its memory, such as a client's stream.
// Questions and answers travel through the store, are not kept, and may be lost.
package peers

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/play"
)

const (
	patience = 2 * time.Second
	// maxAnswering bounds the questions that are being answered. Further ones are dropped.
	maxAnswering = 1024
)

var errSilent = protocol.Errorf(protocol.Unavailable, "another node did not answer within %s", patience)

// Peers is one node's end of all such exchanges. It is safe for concurrent use.
type Peers struct {
	Node uint64
	// Tell is the store's. It is set before the first topic is made.
	Tell func(node uint64, message []byte)

	answering chan struct{}
	// topics maps a topic's name to a function that fills in an answer, and waiting a question's id to a channel for that.
	topics, waiting sync.Map
}

// A letter is a question if it has a topic, and otherwise an answer.
type letter struct {
	From    uint64          `json:"from,omitempty"`
	ID      uint64          `json:"id"`
	Topic   string          `json:"topic,omitempty"`
	Body    json.RawMessage `json:"body,omitempty"`
	Refusal *protocol.Error `json:"refusal,omitempty"`
}

// New makes a node's end.
func New(node uint64) *Peers {
	return &Peers{Node: node, answering: make(chan struct{}, maxAnswering)}
}

// Told takes a message from the store. It never waits.
func (p *Peers) Told(message []byte) {
	var l letter
	if json.Unmarshal(message, &l) != nil {
		return
	}
	if respond, known := p.topics.Load(l.Topic); known {
		p.answer(l, respond.(func(json.RawMessage) letter))
	} else if asker, waits := p.waiting.LoadAndDelete(l.ID); waits {
		asker.(chan letter) <- l
	}
}

func (p *Peers) answer(question letter, respond func(json.RawMessage) letter) {
	select {
	case p.answering <- struct{}{}:
	default:
		return
	}
	go func() {
		defer func() { <-p.answering }()
		answer := respond(question.Body)
		answer.ID = question.ID
		p.Tell(question.From, encode(answer))
	}()
}

func encode(value any) []byte {
	data, _ := json.Marshal(value) // A topic's types hold only plain data.
	return data
}

// A Topic is a kind of question that every node answers.
type Topic[Question, Answer any] struct {
	peers  *Peers
	name   string
	answer func(Question) (Answer, *protocol.Error)
}

// NewTopic has this node answer a kind of question from now on.
func NewTopic[Question, Answer any](p *Peers, name string, answer func(Question) (Answer, *protocol.Error)) Topic[Question, Answer] {
	p.topics.Store(name, func(body json.RawMessage) letter {
		var question Question
		if json.Unmarshal(body, &question) != nil {
			return letter{Refusal: protocol.Errorf(protocol.Unavailable, "another node did not understand this one")}
		}
		given, refusal := answer(question)
		return letter{Body: encode(given), Refusal: refusal}
	})
	return Topic[Question, Answer]{p, name, answer}
}

// Ask puts the question to a node, which may be this one. After an error, it may or may not have been heard.
func (t Topic[Question, Answer]) Ask(ctx context.Context, node uint64, question Question) (answer Answer, err error) {
	p := t.peers
	if node == p.Node {
		answer, refusal := t.answer(question)
		if refusal != nil {
			return answer, refusal
		}
		return answer, nil
	}
	id, answered := play.NewID(), make(chan letter, 1)
	p.waiting.Store(id, answered)
	defer p.waiting.Delete(id)
	p.Tell(node, encode(letter{From: p.Node, ID: id, Topic: t.name, Body: encode(question)}))
	select {
	case l := <-answered:
		if l.Refusal != nil {
			return answer, l.Refusal
		}
		err = json.Unmarshal(l.Body, &answer)
		return answer, err
	case <-time.After(patience):
		return answer, errSilent
	case <-ctx.Done():
		return answer, ctx.Err()
	}
}
