// Package endurance tests a real lightsout process against floods, a long run and a large store.
package endurance
