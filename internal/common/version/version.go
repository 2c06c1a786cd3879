// Package version tells which release a program belongs to.
package version

// Version is stamped by "make dist" at link time, as in 1.2.3.
var Version = "devel"
