package apply

import (
	"crypto/sha256"
	"fmt"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// Digest identifies what an attempt would do, and to which router. Suspending a config keeps it, as do the policies
// for drift and deletion.
func Digest(spec v1.VRouterConfigSpec, routerID string) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %t %t %d %d\n%s%s", routerID, spec.Saves(), spec.Migrate, spec.Timeout(), len(spec.Config), spec.Config, spec.Commands)
	// Digests are stored, so an option adds to one only if it is used.
	add := func(used bool, name, value string) {
		if used {
			fmt.Fprintf(hash, "\x00%s %q", name, value)
		}
	}
	add(spec.Merges(), "mode", string(spec.Mode))
	add(spec.Checks != "", "checks", spec.Checks+fmt.Sprint(spec.Verify.Times()))
	add(len(spec.SecretRevisions) > 0, "secrets", fmt.Sprint(spec.SecretRevisions))
	add(spec.DryRun, "dry run", fmt.Sprint(spec.PreviewOf, spec.Import))
	return fmt.Sprintf("%x", hash.Sum(nil)[:12])
}
