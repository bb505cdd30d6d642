# docs/developers/releasing.md says what this needs.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: checks
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
      packages: write
    env:
      REGISTRY: ${{ vars.REGISTRY }}
      PRERELEASE: ${{ contains(github.ref_name, '-') }}
    steps:
      - name: Sign in to the registry
        env:
          LOGIN: ${{ vars.REGISTRY_USER || github.actor }}
          PASSWORD: ${{ secrets.REGISTRY_PASSWORD || github.token }}
        run: |
          : "${REGISTRY:?Set the repository variable REGISTRY to the host that takes the image}"
          docker login "$REGISTRY" --username "$LOGIN" --password-stdin <<<"$PASSWORD"
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          check-latest: true
          cache: false
      - name: Build the archives and their checksums
        run: go run ./cmd/release
      - name: Publish the image, made from the archives for Linux
        run: |
          image="$REGISTRY/${GITHUB_REPOSITORY,,}"
          for arch in amd64 arm64; do
            mkdir "$RUNNER_TEMP/$arch"
            tar -xzf dist/*-linux-"$arch".tar.gz -C "$RUNNER_TEMP/$arch" --strip-components 1
            docker build --platform "linux/$arch" --tag "$image:$GITHUB_REF_NAME-$arch" "$RUNNER_TEMP/$arch"
            docker push "$image:$GITHUB_REF_NAME-$arch"
          done
          tags=(--tag "$image:$GITHUB_REF_NAME")
          [[ $PRERELEASE == true ]] || tags+=(--tag "$image:latest")
          docker buildx imagetools create "${tags[@]}" "$image:$GITHUB_REF_NAME"-{amd64,arm64}
      - name: Publish the archives
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes --prerelease="$PRERELEASE"
