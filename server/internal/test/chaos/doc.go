// Package chaos holds the fault test, and no code of the product.
//
// Real lightsout processes and a real Redis host co-op rooms, races and rated series, while a seeded
// schedule breaks nodes, links and Redis. Every client records what it sent, was told and saw. A checker
// that shares no logic with the room package then holds those records against the stored replays.
//
// The tests run briefly by default. With -long, as in make chaos, they run at full length.
package chaos
