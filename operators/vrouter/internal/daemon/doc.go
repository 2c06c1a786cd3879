// Package daemon holds the tests that need the server and the agent together.
package daemon
