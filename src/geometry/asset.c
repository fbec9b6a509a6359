// The life of an asset.
#include "geometry/asset.h"

void keel_asset_retain(const KeelAsset *asset) {
  if (asset) ((KeelAsset *)asset)->references++;
}

void keel_asset_release(const KeelAsset *asset) {
  if (asset && --((KeelAsset *)asset)->references == 0)
    asset->allocator.release(asset->allocator.context, (void *)asset, asset->bytes);
}
