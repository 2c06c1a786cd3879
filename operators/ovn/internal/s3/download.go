package s3

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/minio/minio-go/v7"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// download fetches one snapshot of each database, all from the same run.
func download(ctx context.Context, options options, log io.Writer) error {
	client, err := newClient(options)
	if err != nil {
		return err
	}
	databases, snapshot := strings.Fields(options.Databases), options.Snapshot
	if snapshot == v1alpha1.LatestSnapshot {
		files, err := list(ctx, client, options)
		if err != nil {
			return fmt.Errorf("listing bucket %s: %w", options.Bucket, err)
		}
		if snapshot = latest(files, databases); snapshot == "" {
			return fmt.Errorf("bucket %s has no snapshot of %s under the prefix %q", options.Bucket, strings.Join(databases, " and "), options.Prefix)
		}
	}
	for _, database := range databases {
		file := fileName(database, snapshot)
		if err := client.FGetObject(ctx, options.Bucket, options.key(file), filepath.Join(options.Snapshots, file), minio.GetObjectOptions{}); err != nil {
			return fmt.Errorf("downloading %s from bucket %s: %w", options.key(file), options.Bucket, err)
		}
		fmt.Fprintf(log, "downloaded %s\n", options.key(file))
	}
	return nil
}

func fileName(database, snapshot string) string { return database + "-" + snapshot + ".backup" }

// list leaves out deeper folders, which may be those of other centrals.
func list(ctx context.Context, client *minio.Client, options options) ([]string, error) {
	folder := options.key("")
	if folder != "" {
		folder += "/"
	}
	var files []string
	for object := range client.ListObjectsIter(ctx, options.Bucket, minio.ListObjectsOptions{Prefix: folder}) {
		if object.Err != nil {
			return nil, object.Err
		}
		files = append(files, strings.TrimPrefix(object.Key, folder))
	}
	return files, ctx.Err()
}

func latest(files, databases []string) (newest string) {
	for _, file := range files {
		if match := snapshotName.FindStringSubmatch(file); match != nil && match[1] > newest &&
			!slices.ContainsFunc(databases, func(database string) bool { return !slices.Contains(files, fileName(database, match[1])) }) {
			newest = match[1]
		}
	}
	return newest
}
