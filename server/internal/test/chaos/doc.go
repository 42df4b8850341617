// Package chaos holds the fault test, and no code of the product.
//
// Real lightsout processes and a real Redis host co-op rooms, races, rated series, shares, a party, an event and a
// challenge, while a seeded schedule breaks nodes, links and Redis. Every client records what it sent, was told and saw,
// and when. A checker that shares no logic with the room package then holds those records against the stored
// replays and times.
//
// One short run is among the quick tests, and the others need the build tag slow. With -long, as in make chaos, they
// run at full length.
package chaos
