package operator

import (
	"flag"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// BindFlags registers the operator's own flags, and returns what they set.
func BindFlags(flags *flag.FlagSet) *specs.ImageDefaults {
	images := &specs.ImageDefaults{Image: api.Image{Repository: "ghcr.io/c5c3/ovn", Tag: "26.03.2"}}
	flags.Func("default-ovn-image",
		"The `image`, with a tag or digest, of resources that name none. (default "+images.Image.Reference()+")",
		func(value string) (err error) {
			images.Image, err = workload.ParseImage(value)
			return err
		})
	flags.Func("default-uploader-image",
		"This program's own `image`, which uploads the backups of resources that name no other.",
		func(value string) error {
			image, err := workload.ParseImage(value)
			images.Uploader = &image
			return err
		})
	workload.BindPullPolicy(flags, &images.PullPolicy)
	return images
}
