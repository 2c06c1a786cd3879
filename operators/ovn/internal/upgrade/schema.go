// Package upgrade decides whether a central may move to another image, and each step of the way. It reads no cluster.
package upgrade

import (
	"fmt"
	"slices"
	"strings"
)

// Schemas are the versions of both schemas, each as X.Y.Z.
type Schemas struct{ Northbound, Southbound string }

// Report is what check-image.sh has found in an image.
type Report struct {
	Schemas
	Version string
}

// ParseReport reads what check-image.sh reports.
func ParseReport(text string) (Report, bool) {
	versions := strings.Fields(text)
	if len(versions) != 3 || parse(versions[0]) == nil || parse(versions[1]) == nil || ParseVersion(versions[2]) == "" {
		return Report{}, false
	}
	return Report{Schemas{versions[0], versions[1]}, ParseVersion(versions[2])}, true
}

// Downgrade names a schema of the image that is older than the stored one, or is "". A stored version that is not
// known stands in no image's way.
func Downgrade(stored, image Schemas) string {
	for _, db := range []struct{ name, stored, image string }{
		{"Northbound", stored.Northbound, image.Northbound},
		{"Southbound", stored.Southbound, image.Southbound},
	} {
		if older(db.image, db.stored) {
			return fmt.Sprintf("its %s schema is %s, and the database has %s", db.name, db.image, db.stored)
		}
	}
	return ""
}

func older(schema, than string) bool { return slices.Compare(parse(schema), parse(than)) < 0 }

func parse(version string) []uint {
	var x, y, z uint
	if _, err := fmt.Sscanf(version+"\n", "%d.%d.%d\n", &x, &y, &z); err != nil {
		return nil
	}
	return []uint{x, y, z}
}
