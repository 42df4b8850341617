// Package promises holds only tests: that the protocol is as its schemas say, and that what earlier releases
// stored, said and exported still works. docs/developing/compatibility.md describes them.
package promises
