//! Files as people really save them, and files that are wrong.

use meniscus_tests::Studio;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

const ORBS: [[f32; 4]; 2] = [[0.0, 0.0, 0.5, 0.5], [1.0, 0.25, 0.0, 0.75]];

fn ply(format: &str, properties: &[&str], body: Vec<u8>) -> Vec<u8> {
    let properties: String = properties.iter().map(|property| format!("property {property}\n")).collect();
    [format!("ply\nformat {format} 1.0\nelement vertex 2\n{properties}end_header\n").into_bytes(), body].concat()
}

fn particle_files() -> Vec<(&'static str, Vec<u8>)> {
    let little = ORBS.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
    let big = ORBS
        .iter()
        .flat_map(|&[x, y, z, r]| [vec![7], [r, z, y, x].map(|it| f64::from(it).to_be_bytes()).concat()].concat())
        .collect();
    let utf16 =
        "\u{feff}x\ty\tz\tradius\r\n0\t0\t.5\t.5\r\n1\t.25\t0\t.75".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let array = |name, width, values| {
        format!(
            "<DataArray type='Float32' Name='{name}' NumberOfComponents='{width}' format='ascii'>{values}</DataArray>"
        )
    };
    let vtu = format!(
        "<VTKFile type='UnstructuredGrid' version='0.1' byte_order='LittleEndian'><UnstructuredGrid>\
         <Piece NumberOfPoints='2' NumberOfCells='0'><PointData>{}</PointData><Points>{}</Points></Piece></UnstructuredGrid></VTKFile>",
        array("Radius", 1, ".5 .75"),
        array("Points", 3, "0 0 .5 1 .25 0")
    );
    vec![
        ("a.ply", ply("binary_little_endian", &["float x", "float y", "float z", "float radius"], little)),
        ("b.PLY", ply("binary_big_endian", &["uchar red", "double pscale", "double z", "double y", "double x"], big)),
        (
            "c.ply",
            ply("ascii", &["int x", "float y", "float z", "float radius"], "0 0 0.5 0.5\n1 0.25 0 0.75\n".into()),
        ),
        ("d.csv", "\u{feff}Drops\r\n\r\nID;X;Y;Z;Radius\r\n1;0;0;0,5;0,5\r\n;;;;\r\n2;1;0,25;0;0,75\r\n".into()),
        ("e é.csv", "\"pscale\",\"Points:0\",\"Points:1\",\"Points:2\"\n0.5,0,0,0.5\n0.75,1,0.25,0\n".into()),
        ("f.csv", utf16),
        (
            "g.vtk",
            "# vtk DataFile Version 3.0\nt\nASCII\nDATASET POLYDATA\nPOINTS 2 float\n0 0 0.5 1 0.25 0\n\
                   POINT_DATA 2\nSCALARS radius float 1\nLOOKUP_TABLE default\n0.5 0.75\n"
                .into(),
        ),
        ("h.vtu", vtu.into()),
    ]
}

#[test]
fn every_form_of_particle_file_gives_the_same_picture() {
    let mut studio = Studio::default();
    let listed = studio.photo(&format!("[[orbs]]\nspheres = {ORBS:?}"), &[], [24, 24]);
    assert!(listed.coverage() > 0.05);
    for (name, bytes) in particle_files() {
        studio.write(name, bytes);
        assert_eq!(studio.photo(&format!("[[orbs]]\nfile = '{name}'"), &[], [24, 24]).colors, listed.colors, "{name}");
    }
    studio.write("z.csv", "x,y,z,radius,vx,vy,vz\n0,-1,0,1,0,0,0\n2,0,0.5,1.5,3,4,0\n");
    let turned = "[[orbs]]\nfile = 'z.csv'\nup = 'z'\nscale = 0.5";
    assert_eq!(studio.photo(turned, &[], [24, 24]).changed(&listed).len(), 0);
    let by_speed =
        studio.photo(turned, &["orbs.0.color_by=velocity", "orbs.0.colors=['#ff0000', '#0000ff']"], [24, 24]);
    assert_eq!(by_speed.colors, studio.photo(turned, &["orbs.0.colors=['#ff0000', '#0000ff']"], [24, 24]).colors);
}

#[test]
fn a_scene_as_people_type_it_is_the_same_scene() {
    let mut studio = Studio::default();
    let clean = studio.load("[[water]]\nstyle = \"toon\"\nwaves = { count = 4 }", &[]);
    let typed = studio.load("\u{feff}[[Water]]\r\nStyle = ' Toon'\r\nWAVES.count = 4.0\r\n", &[]);
    assert_eq!(clean.value(), typed.value());
}

#[test]
fn each_mistake_is_named_with_its_place_and_remedy() {
    let mut studio = Studio::default();
    studio.write("nan.csv", "x,y,z\n0,0,0\n1,nan,0\n");
    studio.write("short.ply", &particle_files()[0].1[..150]);
    studio.write("huge.ply", "ply\nformat ascii 1.0\nelement vertex 4000000000\nproperty float x\nend_header\n");
    studio.write("raw.vtu", "<VTKFile><AppendedData encoding=\"raw\">");
    let appended = |compressor: &str, data: &str| {
        format!(
            r#"<VTKFile type="PolyData" version="1.0" byte_order="LittleEndian" header_type="UInt64" {compressor}>
            <PolyData><Piece NumberOfPoints="900000"><Points>
            <DataArray type="Float32" NumberOfComponents="3" format="appended" offset="0"/>
            </Points></Piece></PolyData><AppendedData encoding="base64">_{data}</AppendedData></VTKFile>"#
        )
    };
    studio.write("short.vtp", appended("", "AAAAAAAAAAAAAAAA"));
    let one_block_of_a_tebibyte = "AQAAAAAAAAAAAAAAAAEAAAAAAAAAAQAAAwAAAAAAAAA=AAAA";
    studio.write("vast.vtp", appended("compressor=\"vtkZLibDataCompressor\"", one_block_of_a_tebibyte));
    studio.write("bad.frag", "#include \"frame/effect.glsl\"\n\nvec4 effect(vec2 uv) { return oops; }");
    studio.write("twice.frag", "#include \"twice.frag\"\n#include \"twice.frag\"\n");
    let cases: [(&str, &[&str]); 19] = [
        ("[[effect]]\nshader = 'twice.frag'", &["twice.frag", "include guard"]),
        (&"[[orbs]]\n".repeat(65), &["line 1", "can be 64"]),
        (&"[[mesh]]\nscatter.count = 33000\n".repeat(2), &["line 3", "65536 meshes"]),
        ("\n[[mesh]]\ncolour = [1, 0, 0]", &["line 3", "Did you mean `color`?"]),
        ("[[water]]\n[[water]]\nstyle = 'tune'", &["line 3", "Did you mean `toon`?"]),
        ("[water]\nstyle = 'toon'", &["line 1", "[[double brackets]]"]),
        ("[camera]\nfov = nan", &["line 2", "finite"]),
        ("[camera]\nfov = 400", &["line 2", "from 0.01 to 170"]),
        ("[camera\n", &["line 1", "not valid TOML"]),
        ("version = 2\nnew = 1", &["line 1", "Upgrade"]),
        ("[[orbs]]\nspheres = [\n[0, 0, 0, 1],\n[0, 0, 0, -1]]", &["line 4", "negative radius"]),
        ("[[orbs]]\nfile = 'gone.ply'", &["line 2", "gone.ply", "no such file"]),
        ("[[orbs]]\nfile = 'nan.csv'", &["nan.csv: line 3", "`y` is `nan`"]),
        ("[[orbs]]\nfile = 'short.ply'", &["short.ply", "cut short"]),
        ("[[orbs]]\nfile = 'huge.ply'", &["huge.ply", "limit"]),
        ("[[orbs]]\nfile = 'short.vtp'", &["short.vtp", "do not match"]),
        ("[[orbs]]\nfile = 'vast.vtp'", &["vast.vtp", "claims more"]),
        ("[[orbs]]\nfile = 'raw.vtu'", &["raw.vtu", "cut short"]),
        ("[[effect]]\nshader = 'bad.frag'", &["bad.frag:3", "oops"]),
    ];
    for (scene, words) in cases {
        let error = studio.try_load(scene, &[]).err().unwrap_or_else(|| panic!("{scene} was accepted"));
        assert!(error.exit_code() == 2 && words.iter().all(|word| error.to_string().contains(word)), "{error}");
    }
}

#[test]
fn a_damaged_particle_file_is_read_or_refused_but_never_a_panic() {
    let (studio, files) = (std::cell::RefCell::new(Studio::default()), particle_files());
    let config = Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(1500) };
    let damage = (0..files.len(), any::<prop::sample::Index>(), prop::option::of(any::<u8>()), any::<u32>());
    let outcome = TestRunner::new(config).run(&damage, |(file, place, byte, serial)| {
        let (name, mut bytes) = (format!("{serial}{}", files[file].0), files[file].1.clone());
        let place = place.index(bytes.len());
        match byte {
            Some(byte) => bytes[place] = byte,
            None => bytes.truncate(place),
        }
        let mut studio = studio.borrow_mut();
        studio.write(&name, bytes);
        let error = studio.try_load(&format!("[[orbs]]\nfile = '{name}'"), &[]).err();
        prop_assert!(error.is_none_or(|error| error.exit_code() == 2 && error.to_string().contains(&name)));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn saving_keeps_comments_and_order() {
    let text = "# A pond\n[[water]]\nrain = 0.5 # a shower\nstyle = 'toon'\nglint = 2\n\n[sky] # grey\nclouds = 1\n";
    let mut source = meniscus_player::Source::from_text(text);
    source.set("water.0.rain=0.25".parse().unwrap());
    source.set("water.0.foam.distance=1.0".parse().unwrap());
    source.set(meniscus_player::Override::new(&["water", "0", "glint"].map(String::from), &serde_json::Value::Null));
    let saved = "# A pond\n[[water]]\nrain = 0.25 # a shower\nstyle = 'toon'\nfoam = { distance = 1.0 }\n\n[sky] # grey\nclouds = 1\n";
    assert_eq!(source.edited_text().unwrap(), saved);
}

#[test]
#[cfg(unix)]
fn a_shaders_path_may_hold_quotes() {
    let mut studio = Studio::default();
    std::fs::create_dir(studio.folder().join("a \"b\"")).unwrap();
    studio
        .write("a \"b\"/6\".glsl", "#include \"frame/effect.glsl\"\nvec4 effect(vec2 uv) { return vec4(0, 1, 0, 0); }");
    assert_eq!(studio.photo("[[effect]]\nshader = 'a \"b\"/6\".glsl'", &[], [4, 4]).colors[0], glam::Vec3::Y);
}

#[test]
fn a_sequence_may_have_empty_frames_anywhere() {
    let mut studio = Studio::default();
    for (frame, rows) in ["", "0,0,0,1\n", "", "0,0,0,1\n"].into_iter().enumerate() {
        studio.write(&format!("f_{frame}.csv"), format!("x,y,z,radius\n{rows}"));
    }
    let mut scene = studio.load("[[orbs]]\nfile = 'f_*.csv'\nfps = 1", &[]);
    let is_seen = [0.0, 1.0, 2.0, 3.0].map(|time| studio.shoot(&mut scene, [16, 16], time).coverage() > 0.02);
    assert_eq!(is_seen, [false, true, false, true]);
}

#[test]
fn a_position_that_is_set_holds_although_the_camera_has_keys() {
    let scene = "camera.keys = [{ time = 0, position = [1, 2, 3] }, { time = 2, position = [4, 5, 6], fov = 20 }]";
    let scene = Studio::default().load(scene, &["camera.position=[7, 8, 9]"]);
    assert!(
        [0.0, 1.0, 3.0].iter().all(|&time| scene.camera([9, 9].into(), time).position.to_array() == [7.0, 8.0, 9.0])
    );
}
