package operator

import (
	"flag"

	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/specs"
)

// BindFlags registers the operator's own flags, and returns what they set.
func BindFlags(flags *flag.FlagSet) *specs.ImageDefaults {
	images := &specs.ImageDefaults{}
	flags.Func("default-daemon-image", "This program's own `image`, which runs the server of each VRouterDaemon that names no other.",
		func(value string) error {
			image, err := workload.ParseImage(value)
			images.Image = &image
			return err
		})
	workload.BindPullPolicy(flags, &images.PullPolicy)
	return images
}
