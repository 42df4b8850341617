// Package deploy holds the tests of running a game for real, and no code of the product. Each file in
// deploy/ is checked by its own tool, games are played through the real proxy configurations, and stores
// are backed up, restored and moved to Redis.
package deploy
