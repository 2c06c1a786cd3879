package operator

import (
	"errors"
	"flag"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// BindFlags registers the operator's own flags, and returns what they set.
func BindFlags(flags *flag.FlagSet) *specs.ImageDefaults {
	images := &specs.ImageDefaults{Image: api.Image{Repository: "ghcr.io/c5c3/ovn", Tag: "26.03.2"}}
	flags.Func("default-ovn-image",
		"The `image`, with a tag or digest, of resources that name none. (default "+images.Image.Reference()+")",
		func(value string) (err error) {
			images.Image, err = parseImage(value)
			return err
		})
	flags.Func("default-uploader-image",
		"This program's own `image`, which uploads the backups of resources that name no other.",
		func(value string) error {
			image, err := parseImage(value)
			images.Uploader = &image
			return err
		})
	flags.Func("default-image-pull-policy",
		"The pull `policy` of images that name none: Always, IfNotPresent or Never. Without it, Always for a tag and IfNotPresent for a digest.",
		func(value string) error {
			switch images.PullPolicy = corev1.PullPolicy(value); images.PullPolicy {
			case "", corev1.PullAlways, corev1.PullIfNotPresent, corev1.PullNever:
				return nil
			default:
				return errors.New("must be Always, IfNotPresent or Never")
			}
		})
	return images
}

// parseImage keeps the name as it was typed. The library would add a registry to a short one.
func parseImage(text string) (api.Image, error) {
	reference, err := name.ParseReference(text)
	if err != nil {
		return api.Image{}, err
	}
	if repository, digest, pinned := strings.Cut(text, "@"); pinned {
		return api.Image{Repository: repository, Digest: digest}, nil
	}
	if repository, tagged := strings.CutSuffix(text, ":"+reference.Identifier()); tagged {
		return api.Image{Repository: repository, Tag: reference.Identifier()}, nil
	}
	return api.Image{}, errors.New("must have a tag or a digest")
}
