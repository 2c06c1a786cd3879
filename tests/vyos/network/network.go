// Package network makes the caller's network namespace, and the FRR that runs in it, follow a VyOS configuration.
package network

import (
	"errors"

	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

// Follow changes only what differs from the configuration, so that what stays is never interrupted.
func Follow(config *tree.Node) error {
	return errors.Join(
		followInterfaces(config.At("interfaces")),
		followRoutes(config.At("protocols", "static")),
		followBGP(config.At("protocols", "bgp")))
}
