package dist

import (
	"context"
	"fmt"
	"os"
	"strings"

	"sigs.k8s.io/yaml"
)

const (
	plugin       = "kubectl-switchyard"
	krewManifest = "krew-switchyard.yaml"
)

type krewPlugin struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name string `json:"name"`
	} `json:"metadata"`
	Spec struct {
		Version          string         `json:"version"`
		ShortDescription string         `json:"shortDescription"`
		Description      string         `json:"description"`
		Platforms        []krewPlatform `json:"platforms"`
	} `json:"spec"`
}

type krewPlatform struct {
	Selector struct {
		MatchLabels map[string]string `json:"matchLabels"`
	} `json:"selector"`
	URI    string `json:"uri"`
	SHA256 string `json:"sha256"`
	Bin    string `json:"bin"`
}

func (b builder) plugins(ctx context.Context) (files []file, err error) {
	krew := krewPlugin{APIVersion: "krew.googlecontainertools.github.com/v1alpha2", Kind: "Plugin"}
	krew.Metadata.Name = strings.TrimPrefix(plugin, "kubectl-")
	krew.Spec.Version = "v" + b.Version
	krew.Spec.ShortDescription = "Inspect and operate OVN and VyOS routers"
	krew.Spec.Description = "Works with the resources of Switchyard's ovn-operator and vrouter-operator."

	for _, on := range b.platforms {
		path, err := b.compile(ctx, "internal/cli/cmd/"+plugin, "", on)
		if err != nil {
			return nil, err
		}
		program := file{name: plugin, executable: true}
		if on.os == "windows" {
			program.name += ".exe"
		}
		if program.content, err = os.ReadFile(path); err != nil {
			return nil, err
		}
		archive := file{name: fmt.Sprintf("%s_%s_%s_%s.tar.gz", plugin, b.Version, on.os, on.arch)}
		if archive.content, err = tgzOf("", program); err != nil {
			return nil, err
		}
		files = append(files, archive)

		entry := krewPlatform{URI: archive.name, SHA256: archive.checksum(), Bin: program.name}
		entry.Selector.MatchLabels = map[string]string{"os": on.os, "arch": on.arch}
		if b.URL != "" {
			entry.URI = strings.TrimSuffix(b.URL, "/") + "/" + archive.name
		}
		krew.Spec.Platforms = append(krew.Spec.Platforms, entry)
	}
	manifest, err := yaml.Marshal(krew)
	return append(files, file{name: krewManifest, content: manifest}), err
}
