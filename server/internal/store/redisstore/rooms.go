package redisstore

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/lightsout/lightsout/server/internal/store"
)

// Create implements store.Rooms.
func (s *Store) Create(ctx context.Context, room string, first []byte) error {
	if err := store.CheckName(room); err != nil {
		return err
	}
	_, err := s.run(ctx, createScript, s.names.room(room), newMark(), appendData(nil, first))
	return err
}

// Delete implements store.Rooms.
func (s *Store) Delete(ctx context.Context, room string) error {
	if _, err := s.run(ctx, deleteScript, s.names.room(room)); err != nil {
		return err
	}
	channel := s.names.roomChannel(room)
	s.laneFor(s.live, channel).publish(channel, rereadMessage)
	return nil
}

// Follow implements store.Rooms.
func (s *Store) Follow(ctx context.Context, room string, follower store.Follower) (store.Log, error) {
	s.stir()
	if err := s.usable(); err != nil {
		return nil, unavailable(err)
	}
	log := &roomLog{
		store: s, keys: s.names.room(room), channel: s.names.roomChannel(room),
		follower: follower, writer: fmt.Sprint("writer:", rand.Uint64()), checkPhase: rand.Uint64N(checkBeats),
	}
	reply, err := s.fetch(ctx, call{script: openScript, keys: log.keys})
	if err != nil {
		return nil, err
	}
	log.lane = s.laneFor(s.live, log.channel)
	history, err := log.open(textsOf(reply))
	if err != nil {
		return nil, err
	}

	// Whatever is stored from here on is read when Redis confirms the subscription.
	log.delivering.Lock()
	defer log.delivering.Unlock()
	if err := s.register(log); err != nil {
		return nil, err
	}
	history.Replay(follower)
	s.subscribe(ctx, log.channel)
	return log, nil
}

func (s *Store) register(log *roomLog) error {
	s.logsMu.Lock()
	defer s.logsMu.Unlock()
	if old := s.logs[log.channel]; old != nil && !old.ended.Load() {
		return fmt.Errorf("%w: the room is already followed", store.ErrInvalid)
	}
	s.logs[log.channel] = log
	return nil
}

func (s *Store) unregister(log *roomLog) {
	s.logsMu.Lock()
	defer s.logsMu.Unlock()
	if s.logs[log.channel] == log {
		delete(s.logs, log.channel)
		s.unsubscribe(log.channel)
	}
}

// open reads the reply of open.lua.
func (l *roomLog) open(reply []string) (store.History, error) {
	if len(reply) < 4 {
		return store.History{}, errDamaged
	}
	l.born = reply[0]
	l.setHead(parsePosition(reply[1], reply[2]))
	history := store.History{Base: l.head, Snapshot: []byte(reply[3])}
	for _, text := range reply[4:] {
		c, err := parseChunk(text)
		if err != nil || !c.continues(l.head) {
			return history, errDamaged
		}
		history.Entries, err = c.appendAfter(history.Entries, l.head.Seq)
		if err != nil {
			return history, err
		}
		l.advance(c)
	}
	if l.head.Seq == 0 {
		return history, errDamaged
	}
	return history, nil
}
