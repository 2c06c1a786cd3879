package workload

import (
	"errors"
	"flag"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// Image is a container's image with every default resolved.
type Image struct {
	Reference  string
	PullPolicy corev1.PullPolicy
}

// ResolveImage fills in the pull policy. managerDefault may be empty.
func ResolveImage(image api.Image, managerDefault corev1.PullPolicy) Image {
	return Image{Reference: image.Reference(), PullPolicy: image.EffectivePullPolicy(managerDefault)}
}

// ParseImage keeps the name as it was typed. The library would add a registry to a short one.
func ParseImage(text string) (api.Image, error) {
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

// BindPullPolicy registers the flag that sets a manager's default pull policy.
func BindPullPolicy(flags *flag.FlagSet, policy *corev1.PullPolicy) {
	flags.Func("default-image-pull-policy",
		"The pull `policy` of images that name none: Always, IfNotPresent or Never. Without it, Always for a tag and IfNotPresent for a digest.",
		func(value string) error {
			switch *policy = corev1.PullPolicy(value); *policy {
			case "", corev1.PullAlways, corev1.PullIfNotPresent, corev1.PullNever:
				return nil
			default:
				return errors.New("must be Always, IfNotPresent or Never")
			}
		})
}
