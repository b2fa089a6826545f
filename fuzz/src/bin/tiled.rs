#![no_main]

use emberlight::{SolidParts, TiledFile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(TiledFile { map, tile_classes, .. }) = TiledFile::from_bytes(bytes, &emberlight_fuzz::FILES)
    else {
        return;
    };
    let _ = map.cell_at(map.cell_center(map.first_cell()));
    // The walls of a large map are within the limits, but slow.
    if map.world_size().iter().all(|&side| side < 2000.0) {
        let parts = SolidParts::new().with_layers(map.layer_names()).with_classes(tile_classes.values());
        let _ = map.solids_of(&parts.with_shape_layers(map.layer_names().step_by(2)));
    }
});
