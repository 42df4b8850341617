// Dist builds the release archives and their checksums. Run it from the module's root.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	out := flag.String("out", "dist", "the folder to write to")
	version := flag.String("version", "", "the version to stamp; by default, git's description of the checkout")
	targets := flag.String("targets", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64", "the systems to build for")
	flag.Parse()
	log.SetFlags(0)
	if err := release(*out, cmp.Or(*version, describeCheckout()), strings.Split(*targets, ",")); err != nil {
		log.Fatal("dist: ", err)
	}
}

func describeCheckout() string {
	description, _ := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output() // without git there is none
	return cmp.Or(strings.TrimSpace(string(description)), "devel")
}

func release(out, version string, targets []string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range targets {
		name, archive, err := build(version, target)
		if err == nil {
			err = os.WriteFile(filepath.Join(out, name), archive, 0o644)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums.Bytes(), 0o644)
}

func build(version, target string) (name string, archive []byte, err error) {
	system, architecture, _ := strings.Cut(target, "/")
	program, ending, pack := "lightsout", ".tar.gz", packTar
	if system == "windows" {
		program = "lightsout.exe"
		ending = ".zip"
		pack = packZip
	}
	stage, err := os.MkdirTemp("", "lightsout-dist")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	compile := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version,
		"-o", filepath.Join(stage, program), "./cmd/lightsout")
	compile.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture)
	compile.Stderr = os.Stderr
	if err := errors.Join(compile.Run(), copyInto(stage, "LICENSE"), copyInto(stage, "README.md")); err != nil {
		return "", nil, err
	}
	var packed bytes.Buffer
	err = pack(&packed, stage)
	return strings.Join([]string{"lightsout", version, system, architecture}, "-") + ending, packed.Bytes(), err
}

func copyInto(folder, file string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, file), data, 0o644)
}

func packTar(w io.Writer, folder string) error {
	compressor := gzip.NewWriter(w)
	archive := tar.NewWriter(compressor)
	return errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close(), compressor.Close())
}

func packZip(w io.Writer, folder string) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close())
}
