package dist

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	oci "github.com/opencontainers/image-spec/specs-go/v1"

	"github.com/switchyard-operators/switchyard/tests/lab/images"
)

const imageSuffix = ".oci.tar"

// ImageArchive names the file that holds an operator's images for all architectures.
func ImageArchive(operator, version string) string { return operator + "_" + version + imageSuffix }

func labels(title, version, description string) map[string]string {
	return map[string]string{
		oci.AnnotationTitle: title, oci.AnnotationVersion: version, oci.AnnotationDescription: description, oci.AnnotationVendor: "Switchyard",
	}
}

func (b builder) images(ctx context.Context) (archives []file, err error) {
	if len(b.linux()) == 0 {
		return nil, nil
	}
	for _, operator := range images.Operators {
		index, err := b.index(ctx, operator)
		if err != nil {
			return nil, err
		}
		content, err := b.imageArchive(operator, index)
		if err != nil {
			return nil, err
		}
		archives = append(archives, file{name: ImageArchive(operator, b.Version), content: content})
	}
	return archives, nil
}

func (b builder) index(ctx context.Context, operator string) (v1.ImageIndex, error) {
	chart, err := b.chart(operator)
	if err != nil {
		return nil, err
	}
	var index v1.ImageIndex = empty.Index
	for _, on := range b.linux() {
		program, err := b.compile(ctx, images.OperatorPackage(operator), "", on)
		if err != nil {
			return nil, err
		}
		recipe := images.Operator(operator, program)
		recipe.Labels = labels(operator, b.Version, chart.Description)
		image, err := recipe.OCI(on.arch, epoch)
		if err != nil {
			return nil, err
		}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{
			Add: image, Descriptor: v1.Descriptor{Platform: &v1.Platform{OS: on.os, Architecture: on.arch}},
		})
	}
	return index, nil
}

// imageArchive packs an OCI layout whose one entry is the index, tagged with the version.
func (b builder) imageArchive(operator string, index v1.ImageIndex) ([]byte, error) {
	dir, err := layout.Write(filepath.Join(b.scratch, operator), empty.Index)
	if err != nil {
		return nil, err
	}
	err = dir.AppendIndex(index, layout.WithAnnotations(map[string]string{oci.AnnotationRefName: b.Version, oci.AnnotationTitle: operator}))
	if err != nil {
		return nil, err
	}
	files, err := readTree(string(dir))
	if err != nil {
		return nil, err
	}
	return tarOf("", files...)
}

// imageArtifact unpacks an archive below scratch, which must stay until the artifact is pushed.
func imageArtifact(archive file, scratch string) (artifact, error) {
	dir := filepath.Join(scratch, archive.name)
	files, err := untar(bytes.NewReader(archive.content))
	if err := errors.Join(err, os.Mkdir(dir, 0o755), writeTree(dir, files...)); err != nil {
		return artifact{}, err
	}
	outer, err := layout.ImageIndexFromPath(dir)
	if err != nil {
		return artifact{}, err
	}
	entries, err := outer.IndexManifest()
	if err != nil {
		return artifact{}, err
	}
	if len(entries.Manifests) != 1 {
		return artifact{}, errors.New("it must hold one index")
	}
	entry := entries.Manifests[0]
	index, err := outer.ImageIndex(entry.Digest)
	return artifact{repository: entry.Annotations[oci.AnnotationTitle], tag: entry.Annotations[oci.AnnotationRefName], manifest: index}, err
}
