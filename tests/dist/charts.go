package dist

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/partial"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"sigs.k8s.io/yaml"

	"github.com/switchyard-operators/switchyard/tests/lab/images"
)

const (
	chartFile   = "Chart.yaml"
	chartSuffix = ".tgz"

	chartConfigType  = "application/vnd.cncf.helm.config.v1+json"
	chartContentType = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"
)

var chartNames = append(slices.Clone(images.Operators), "target-cluster-access")

var chartVersions = regexp.MustCompile(`(?m)^(version|appVersion):.*$`)

type chartMetadata struct {
	Name        string `json:"name"`
	Version     string `json:"version"`
	Description string `json:"description"`
}

func parseChart(text []byte) (chart chartMetadata, err error) {
	if err := yaml.Unmarshal(text, &chart); err != nil {
		return chart, fmt.Errorf("%s: %w", chartFile, err)
	}
	return chart, nil
}

func (r Release) chart(name string) (chartMetadata, error) {
	text, err := os.ReadFile(filepath.Join(r.Checkout, "charts", name, chartFile))
	if err != nil {
		return chartMetadata{}, err
	}
	return parseChart(text)
}

// charts does without "helm package", whose bytes depend on the time and on the release of Helm.
func (b builder) charts(context.Context) (packages []file, err error) {
	for _, name := range chartNames {
		files, err := readTree(filepath.Join(b.Checkout, "charts", name))
		if err != nil {
			return nil, fmt.Errorf("chart %s: %w", name, err)
		}
		for i, f := range files {
			if f.name == chartFile {
				files[i].content = chartVersions.ReplaceAll(f.content, []byte("${1}: "+b.Version))
			}
		}
		content, err := tgzOf(name, files...)
		if err != nil {
			return nil, err
		}
		packages = append(packages, file{name: name + "-" + b.Version + chartSuffix, content: content})
	}
	return packages, nil
}

// chartArtifact is a packaged chart in the form that Helm pulls.
func chartArtifact(packaged file) (artifact, error) {
	files, err := untgz(packaged.content)
	if err != nil {
		return artifact{}, err
	}
	i := slices.IndexFunc(files, func(f file) bool { return filepath.Base(f.name) == chartFile })
	if i < 0 {
		return artifact{}, errors.New("it has no " + chartFile)
	}
	chart, parseErr := parseChart(files[i].content)
	metadata, convertErr := yaml.YAMLToJSON(files[i].content)
	config, content := static.NewLayer(metadata, chartConfigType), static.NewLayer(packaged.content, chartContentType)
	configDescriptor, configErr := partial.Descriptor(config)
	contentDescriptor, contentErr := partial.Descriptor(content)
	if err := errors.Join(parseErr, convertErr, configErr, contentErr); err != nil {
		return artifact{}, err
	}
	manifest, err := json.Marshal(v1.Manifest{
		SchemaVersion: 2, MediaType: types.OCIManifestSchema1, Config: *configDescriptor, Layers: []v1.Descriptor{*contentDescriptor},
		Annotations: labels(chart.Name, chart.Version, chart.Description),
	})
	return artifact{repository: "charts/" + chart.Name, tag: chart.Version, manifest: rawManifest(manifest), blobs: []v1.Layer{config, content}}, err
}

type rawManifest []byte

func (m rawManifest) RawManifest() ([]byte, error)        { return m, nil }
func (m rawManifest) MediaType() (types.MediaType, error) { return types.OCIManifestSchema1, nil }
