package operator

import (
	"flag"
	"io"
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

func TestUploaderFlag(t *testing.T) {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	images := BindFlags(flags)
	testenv.Must(t, flags.Parse([]string{"--default-uploader-image=example.test/ovn-operator:1"}))
	image, _ := images.ResolveUploader(&v1alpha1.S3Spec{})
	equal(t, "uploader", image, workload.Image{Reference: "example.test/ovn-operator:1", PullPolicy: "Always"})
}

func TestImageFlags(t *testing.T) {
	digest := "@sha256:" + strings.Repeat("a", 64)
	for arguments, want := range map[string]workload.Image{
		"": {Reference: "ghcr.io/c5c3/ovn:26.03.2", PullPolicy: "Always"},
		"--default-ovn-image=example.test:5000/ovn:1":                 {Reference: "example.test:5000/ovn:1", PullPolicy: "Always"},
		"--default-ovn-image=ovn:1" + digest:                          {Reference: "ovn:1" + digest, PullPolicy: "IfNotPresent"},
		"--default-ovn-image=ovn:1 --default-image-pull-policy=Never": {Reference: "ovn:1", PullPolicy: "Never"},
		"--default-ovn-image=example.test:5000/ovn":                   {},
		"--default-ovn-image=OVN!:1":                                  {},
		"--default-ovn-image=":                                        {},
		"--default-image-pull-policy=Sometimes":                       {},
	} {
		flags := flag.NewFlagSet("", flag.ContinueOnError)
		flags.SetOutput(io.Discard)
		images := BindFlags(flags)
		var got workload.Image
		if flags.Parse(strings.Fields(arguments)) == nil {
			got = images.Resolve(nil)
		}
		equal(t, arguments, got, want)
	}
}
