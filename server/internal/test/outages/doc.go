// Package outages tests that time in which the server was away counts against nobody, and that no other time is
// forgiven. It holds no code of the product.
//
// The tests freeze, kill and start real lightsout and Redis processes, and speak only the public protocol, so
// LIGHTSOUT_TEST_BINARY can point them at any release. They sleep where the passing of time is what is tested, and
// judge the server's times against those that they measured. All need the build tag slow.
package outages
