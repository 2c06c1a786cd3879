package upgrade

import (
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// checkedPass fails if the operator does harm.
func (c *cloud) checkedPass(t *rapid.T, crashes bool) {
	before, stored := c.status.DeepCopy(), c.stored
	next := c.pass(crashes)
	if next.Act != Convert {
		return
	}
	switch u := before.Upgrade; {
	case u == nil || u.Conversion == nil || *u.Conversion != *next.Upgrade.Conversion:
		t.Fatal("a conversion was not recorded first")
	case Downgrade(stored, c.stored) != "" || stored == c.stored:
		t.Fatalf("%v was converted to %v", stored, c.stored)
	case u.Backup == nil:
		t.Fatal("a conversion has no backup")
	case c.silent || c.members != c.wanted:
		t.Fatalf("a conversion with members on %s, while %s is wanted", c.members, c.wanted)
	}
}

func (c *cloud) check(t *rapid.T) {
	if flaw := Downgrade(c.stored, catalog[c.status.AcceptedImage.Reference].Schemas); flaw != "" {
		t.Fatalf("the members get %s, but %s", c.status.AcceptedImage.Reference, flaw)
	}
	if release(catalog[c.northd].Version) > release(catalog[c.node].Version) && !c.nodePinned {
		t.Fatalf("northd runs %s, and a node runs %s with no pin", c.northd, c.node)
	}
}

func TestAnyUpgradeIsSafeAndEnds(t *testing.T) {
	images := rapid.SampledFrom(slices.Sorted(maps.Keys(catalog)))
	orders := rapid.SampledFrom([]v1alpha1.UpgradeOrder{chassisFirst, centralFirst})
	rapid.Check(t, func(t *rapid.T) {
		c := newCloud("old", orders.Draw(t, "order"))
		moves := c.moves()
		names := rapid.SampledFrom(slices.Sorted(maps.Keys(moves)))
		disturbances := []func(){
			func() { c.wanted = images.Draw(t, "image") },
			func() { c.wanted = c.status.InstalledImage },
			func() { c.order = orders.Draw(t, "order") },
			func() { c.silent = !c.silent },
			func() { c.now = c.now.Add(time.Hour) },
			func() { c.stored = catalog["old"].Schemas },
			func() {
				// Nothing keeps a person from giving a chassis an older release.
				if image := images.Draw(t, "chassis image"); catalog[image].Version >= catalog[c.chassisWanted].Version {
					c.chassisWanted = image
				}
			},
		}
		c.wanted = images.Draw(t, "image")
		for range 8 {
			for range rapid.IntRange(0, 20).Draw(t, "passes") {
				c.checkedPass(t, rapid.IntRange(0, 5).Draw(t, "crash") == 5)
				for range 8 {
					moves[names.Draw(t, "move")]()
					c.check(t)
				}
			}
			disturbances[rapid.IntRange(0, len(disturbances)-1).Draw(t, "disturbance")]()
		}

		c.wanted, c.chassisWanted, c.silent = "new", "new", false
		last := c.run("")
		if last.Upgrade != nil || c.nodePinned || c.stored != catalog["new"].Schemas ||
			slices.ContainsFunc([]string{last.InstalledImage, c.members, c.relays, c.northd, c.node}, func(image string) bool { return image != "new" }) {
			t.Fatalf("it ends with %+v in %+v", last.Upgrade, c)
		}
	})
}
