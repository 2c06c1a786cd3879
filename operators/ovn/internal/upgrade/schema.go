// Package upgrade judges whether a central may move to another image. It reads no cluster.
package upgrade

import (
	"fmt"
	"slices"
	"strings"
)

// Schemas are the versions of both schemas, each as X.Y.Z.
type Schemas struct{ Northbound, Southbound string }

// ParseSchemas reads what check-image.sh reports.
func ParseSchemas(report string) (Schemas, bool) {
	versions := strings.Fields(report)
	if len(versions) != 2 || parse(versions[0]) == nil || parse(versions[1]) == nil {
		return Schemas{}, false
	}
	return Schemas{versions[0], versions[1]}, true
}

// Downgrade names a schema of the image that is older than the stored one, or is "". A stored version that is not
// known stands in no image's way.
func Downgrade(stored, image Schemas) string {
	for _, db := range []struct{ name, stored, image string }{
		{"Northbound", stored.Northbound, image.Northbound},
		{"Southbound", stored.Southbound, image.Southbound},
	} {
		if slices.Compare(parse(db.image), parse(db.stored)) < 0 {
			return fmt.Sprintf("its %s schema is %s, and the database has %s", db.name, db.image, db.stored)
		}
	}
	return ""
}

func parse(version string) []uint {
	var x, y, z uint
	if _, err := fmt.Sscanf(version+"\n", "%d.%d.%d\n", &x, &y, &z); err != nil {
		return nil
	}
	return []uint{x, y, z}
}
