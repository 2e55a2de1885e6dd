//! Sound files give the numbers that were written.

use std::path::Path;

use glam::{DVec3, Vec3};

use super::writers::{Row, ascii_vtp, every_format, floats, npy, npy_float, rows};
use super::{assert_refused, read};
use crate::particles::columns::ByteOrder::{Big, Little};
use crate::particles::{Attribute, Particles, is_particle_file};

fn attribute(name: &str, width: usize, values: impl IntoIterator<Item = f32>) -> Attribute {
    Attribute { name: name.into(), width, values: values.into_iter().collect() }
}

/// Coloured by speed, and carrying the density.
fn expected(rows: &[Row]) -> Particles {
    Particles {
        spacing: None,
        positions: rows.iter().map(|row| Vec3::from_slice(row).as_dvec3()).collect(),
        radii: rows.iter().map(|row| row[3].into()).collect(),
        attribute: rows.iter().map(|row| Vec3::from_slice(&row[4..]).as_dvec3().length()).collect(),
        carried: vec![
            attribute("velocity", 3, rows.iter().flat_map(|row| row[4..7].to_vec())),
            attribute("DENSITY", 1, rows.iter().map(|row| row[7])),
        ],
    }
}

#[test]
fn every_format_gives_the_same_particles() {
    // The largest spans several batches and chunks.
    for rows in [1, 16, 4500].map(rows) {
        for (name, bytes) in every_format(&rows) {
            let particles = read(&name, bytes, Some("velocity"), Some(&["DENSITY", "Velocity", "density"]));
            assert!(particles.unwrap() == expected(&rows), "{name} of {}", rows.len());
        }
    }
}

#[test]
fn a_frame_may_have_no_particles() {
    for (name, bytes) in every_format(&[]) {
        assert_eq!(read(&name, bytes, Some("density"), None).unwrap(), Particles::default(), "{name}");
    }
}

#[test]
fn a_missing_attribute_gets_a_suggestion_in_every_format() {
    for (name, bytes) in every_format(&rows(2)) {
        assert_refused(read(&name, bytes, None, Some(&["densty"])), &[&name, "`densty`. Did you mean `density`?"]);
    }
}

#[test]
fn a_value_that_is_not_finite_matters_only_where_it_is_carried() {
    let mut rows = rows(3);
    rows[1][5] = f32::INFINITY;
    // Their text parsers refuse the word itself.
    let is_binary = |(name, _): &(String, _)| !name.starts_with("text");
    for (name, bytes) in every_format(&rows).into_iter().filter(is_binary) {
        assert_eq!(read(&name, &bytes, None, None).unwrap().carried, [], "{name}");
        assert_refused(read(&name, bytes, None, Some(&[])), &[&name, "particle 2 has inf in `velocity`"]);
    }
    let too_large = read("a.csv", "x,y,z,heat\n0,0,0,1e300", None, Some(&["heat"]));
    assert_refused(too_large, &["line 2", "particle 1 has 1e300 in `heat`"]);
}

#[test]
fn velocity_is_found_by_each_usual_spelling() {
    let spellings =
        ["vx,vy,vz", "Velocity:0,Velocity:1,Velocity:2", "vel_x,vel_y,vel_z", "v_0,v_1,v_2", "Vel.x,Vel.y,Vel.z"];
    for columns in spellings {
        let particles =
            read("a.csv", format!("x,y,z,u,v,{columns}\n0,0,0,9,9,2,3,6"), Some("velocity"), Some(&[])).unwrap();
        assert_eq!(particles.attribute, [7.0], "{columns}");
        assert_eq!(particles.carried, [attribute("velocity", 3, [2.0, 3.0, 6.0])], "{columns}");
    }
    assert_eq!(read("a.csv", "x,y,z,u,v\n0,0,0,9,9", None, Some(&[])).unwrap().carried, []);
}

#[test]
fn carried_attributes_have_one_to_four_components() {
    let text = "x,y,z,vx,vy,vz,uv_x,uv_y,q:0,q:1,q:2,q:3,t_0,t_1,t_2,t_3,t_4\n0,0,0,1,2,3,4,5,6,7,8,9,0,0,0,0,0";
    let carried = read("a.csv", text, None, Some(&["UV", "v", "q"])).unwrap().carried;
    assert_eq!(carried[1..], [attribute("UV", 2, [4.0, 5.0]), attribute("q", 4, [6.0, 7.0, 8.0, 9.0])]);
    assert_refused(read("a.csv", text, None, Some(&["t"])), &["`t` has over 4 components"]);
}

#[test]
fn the_width_of_a_numpy_matrix_says_what_its_columns_are() {
    let rows = rows(5);
    let whole = expected(&rows);
    for columns in [&[0, 1, 2][..], &[0, 1, 2, 3], &[0, 1, 2, 4, 5, 6]] {
        let by_row: Vec<_> = rows.iter().flat_map(|row| columns.iter().map(|column| row[*column])).collect();
        let by_column: Vec<_> = columns.iter().flat_map(|column| rows.iter().map(|row| row[*column])).collect();
        for (order, size, is_fortran) in [(Little, 4, false), (Big, 8, false), (Big, 4, true), (Little, 8, true)] {
            let data = floats(if is_fortran { &by_column } else { &by_row }, order, size);
            let bytes = npy(&npy_float(order, size), is_fortran, &format!("(5, {})", columns.len()), &data);
            let particles = read("a.npy", bytes, None, Some(&[])).unwrap();
            assert_eq!(particles.positions, whole.positions);
            assert_eq!(particles.radii, if columns.len() == 4 { &whole.radii[..] } else { &[] });
            assert_eq!(particles.carried, whole.carried[..usize::from(columns.len() == 6)]);
        }
    }
}

#[test]
fn integers_keep_their_sign_and_size() {
    for (kind, size) in ['i', 'u'].into_iter().flat_map(|kind| [1, 2, 4, 8].map(|size| (kind, size))) {
        let fields = format!("[('x', '>{kind}{size}'), ('y', '<i2'), ('z', '|u1'), ('id', '<{kind}{size}')]");
        let data = [&2_u64.to_be_bytes()[8 - size..], &[0xfe, 0xff, 200], &[0xff; 8][..size]].concat();
        let particles = read("a.npy", npy(&fields, false, "(1,)", &data), Some("id"), None).unwrap();
        assert_eq!(particles.positions, [DVec3::new(2.0, -2.0, 200.0)]);
        assert_eq!(particles.attribute, [if kind == 'i' { -1.0 } else { 256_f64.powi(size as i32) - 1.0 }]);
    }
}

#[test]
fn pieces_are_joined_if_they_have_the_same_arrays() {
    let rows = rows(5);
    let text = ascii_vtp(&[&[], &rows[..2], &[], &rows[2..]]);
    assert_eq!(read("a.vtp", &text, Some("vel"), Some(&["DENSITY"])).unwrap(), expected(&rows));
    for name in ["pscale", "Vel"] {
        let uneven = ascii_vtp(&[&rows[..2], &rows[2..]]).replacen(name, "other", 1);
        assert_refused(read("a.vtp", uneven, None, Some(&[])), &["only some of its pieces"]);
    }
}

#[test]
fn only_bgeo_is_known_inside_an_archive() {
    let known = ["a.1.bgeo.gz", "a.bgeo.sc", "a.NPY", "a.tar.gz", "bgeo.gz"].map(|it| is_particle_file(Path::new(it)));
    assert_eq!(known, [true, true, true, false, false]);
}

#[test]
fn a_legacy_vtk_file_needs_nothing_but_its_points_and_may_have_none() {
    let header = "# vtk DataFile Version 5.1\r\nvtk output\r\nASCII\r\nDATASET UNSTRUCTURED_GRID\r\n";
    let positions = |rest| read("a.vtk", format!("{header}{rest}"), None, None).unwrap().positions;
    assert_eq!(positions("POINTS 1 double\r\n1 2 3"), [DVec3::new(1.0, 2.0, 3.0)]);
    assert_eq!(positions("POINTS 0 double\r\n\r\n"), []);
    assert_refused(
        read("a.vtk", format!("{header}POINTS 1 float\n0 0 0\nSPEEDS 1"), None, None),
        &["line 7", "`SPEEDS 1`"],
    );
}

#[test]
fn particles_that_are_parked_on_one_point_count_as_one_or_with_radii_as_the_largest_of_them() {
    let parked = (0..9000).map(|index| [-5.0, 0.0, 0.0, if index == 8000 { 0.5 } else { 0.25 }, 0.0, 0.0, 0.0, 0.0]);
    let all = Vec::from_iter(rows(300).into_iter().chain(parked));
    let [bare, sized] = [3, 4].map(|width| {
        let numbers = floats(all.iter().flat_map(|row| &row[..width]), Little, 4);
        read("a.npy", npy("'<f4'", false, &format!("(9300, {width})"), &numbers), None, None).unwrap()
    });
    assert_eq!(bare.positions, expected(&all[..301]).positions);
    let kept = expected(&[&all[..300 + 1023], &[all[8300]]].concat());
    assert!(sized.positions == kept.positions && sized.radii == kept.radii);
}

#[test]
fn a_number_that_could_be_thousands_or_a_fraction_is_read_only_where_the_rest_of_the_file_tells_which() {
    for text in [
        "x,y,z\n1.250,0,0",
        "x;y;z\n1,250;0;0",
        "x;y;z\n1.250;0.5;0",
        "x,y,z\n\"1,250\",\"0,5\",0",
        "x\ty\tz\n1,25\t0\t0",
    ] {
        assert_eq!(read("a.csv", text, None, None).unwrap().positions[0].x, 1.25, "{text}");
    }
    for text in [
        "x,y,z\n\"1,250\",0,0",
        "x,y,z\n\"1,250\",0.5,0",
        "x;y;z\n1.250;0;0\n0,5;0;0",
        "x;y;z\n-1.250;2,500;0",
        "x;y;z\n1,250;0.5;0",
    ] {
        assert_refused(read("a.csv", text, None, None), &["a.csv", "line 2", "250`", "thousands"]);
    }
}
