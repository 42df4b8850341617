// Package deploytest holds the tests of the files in deploy/, and no code of the product. Each file is
// checked by its own tool, and games are played through the real proxy configurations.
package deploytest
