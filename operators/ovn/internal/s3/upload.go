package s3

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/minio/minio-go/v7"
)

var snapshotName = regexp.MustCompile(`^[ns]b-(\d{8}T\d{6}Z)\.backup$`)

// upload sends each snapshot that the bucket lacks, so that a run makes up for those that failed. It deletes nothing.
func upload(ctx context.Context, options options, log io.Writer) error {
	client, err := newClient(options)
	if err != nil {
		return err
	}
	names, err := newestFirst(options.Snapshots)
	if err != nil {
		return err
	}
	for _, name := range names {
		key := options.key(name)
		sent, err := send(ctx, client, filepath.Join(options.Snapshots, name), options.Bucket, key)
		if err != nil {
			return fmt.Errorf("uploading %s to bucket %s: %w", key, options.Bucket, err)
		}
		if sent {
			fmt.Fprintf(log, "uploaded %s\n", key)
		}
	}
	return nil
}

func newestFirst(folder string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		if entry.Type().IsRegular() && snapshotName.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s holds no snapshot", folder)
	}
	const stamp = len("nb-")
	slices.SortStableFunc(names, func(a, b string) int { return strings.Compare(b[stamp:], a[stamp:]) })
	return names, nil
}

func send(ctx context.Context, client *minio.Client, source, bucket, key string) (sent bool, err error) {
	file, err := os.Open(source)
	if errors.Is(err, fs.ErrNotExist) {
		// Another run has pruned it.
		return false, nil
	}
	if err != nil {
		return false, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return false, err
	}
	// A key that may only write is refused this look, and a true fault shows again in the upload.
	if stored, err := client.StatObject(ctx, bucket, key, minio.StatObjectOptions{}); err == nil && stored.Size == info.Size() {
		return false, nil
	}
	_, err = client.PutObject(ctx, bucket, key, file, info.Size(), minio.PutObjectOptions{SendContentMd5: true})
	return err == nil, err
}
