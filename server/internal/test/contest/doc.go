// Package contest holds the tests of competing from end to end, and no code of the product. They play
// through the API and the sockets of real lightsout processes, on the embedded store and on a real Redis.
package contest
