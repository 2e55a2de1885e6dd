//! Columns of numbers from a CSV file, as spreadsheets and ParaView save them.

use std::path::Path;

use csv::{ByteRecord, Reader, ReaderBuilder, Trim};

use crate::files;
use crate::{Problem, Result};

/// How far down a header may lie, below titles and empty rows.
const HEADER_SEARCH_ROWS: usize = 20;

/// The names that one column may have, in lower case. Messages use the first.
pub type Names<'a> = &'a [&'a str];

/// A CSV file, opened at the row below its header.
pub struct Table<'a> {
    path: &'a Path,
    reader: Reader<Box<dyn std::io::Read>>,
    header: Vec<String>,
    delimiter: u8,
}

impl<'a> Table<'a> {
    /// Finds the first row that has all the `required` columns, between commas, semicolons or tabs.
    pub fn open(path: &'a Path, required: &[Names]) -> Result<Self> {
        for delimiter in *b",;\t" {
            let text: Box<dyn std::io::Read> = Box::new(files::open_text(path)?);
            let mut builder = ReaderBuilder::new();
            builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
            let mut table = Self { path, reader: builder.from_reader(text), header: Vec::new(), delimiter };
            let mut row = ByteRecord::new();
            for _ in 0..HEADER_SEARCH_ROWS {
                table.next(&mut row)?;
                let name = |cell| String::from_utf8_lossy(cell).trim_matches(['"', '#', ' ']).to_lowercase();
                table.header = row.iter().map(name).collect();
                if required.iter().all(|names| table.column(names).is_some()) {
                    return Ok(table);
                }
            }
        }
        let names: Vec<_> = required.iter().map(|names| names[0]).collect();
        Err(Problem::in_file(path, format!("no row names the columns. Start the file with `{}`", names.join(","))))
    }

    /// The number of the column with one of these names.
    pub fn column(&self, names: Names) -> Option<usize> {
        names.iter().find_map(|name| self.header.iter().position(|known| known == name))
    }

    /// The names of its columns, in lower case.
    pub fn header(&self) -> &[String] {
        &self.header
    }

    /// Calls `take` with the numbers in `columns` of each row that is not empty.
    pub fn for_each_row(self, columns: &[usize], mut take: impl FnMut(&[f64]) -> Result<()>) -> Result<()> {
        self.for_each_row_with_gaps(columns, &[], |numbers, _| take(numbers))
    }

    /// Like [`Self::for_each_row`], and with the numbers of the `optional` columns, whose cells may be empty.
    #[doc(hidden)]
    pub fn for_each_row_with_gaps(
        mut self,
        columns: &[usize],
        optional: &[Option<usize>],
        mut take: impl FnMut(&[f64], &[Option<f64>]) -> Result<()>,
    ) -> Result<()> {
        let wanted = columns.iter().chain(optional.iter().flatten());
        if let Some(name) = wanted.map(|&column| &self.header[column]).find(|name| self.is_repeated(name)) {
            return Err(Problem::in_file(self.path, format!("two columns are called `{name}`. Rename one")));
        }
        let (mut row, mut numbers, mut marks) = (ByteRecord::new(), Vec::new(), Marks::default());
        while self.next(&mut row)? {
            if row.iter().all(<[u8]>::is_empty) {
                continue;
            }
            let line = row.position().map_or(0, csv::Position::line);
            let on_line = |problem| Problem::in_file(self.path, format!("line {line}: {problem}"));
            if row.iter().skip(self.header.len()).any(|cell| !cell.is_empty()) {
                return Err(on_line(Problem::new("there are more cells than columns. Use a point for decimals")));
            }
            numbers.clear();
            for &column in columns {
                let cell = row.get(column).unwrap_or_default();
                numbers.push(number(cell, &self.header[column]).map_err(on_line)?);
                marks.note(cell, line);
            }
            let mut given = |column: usize| {
                let cell = row.get(column).filter(|cell| !cell.is_empty())?;
                marks.note(cell, line);
                Some(number(cell, &self.header[column]).map_err(on_line))
            };
            let others: Vec<_> =
                optional.iter().map(|column| column.and_then(&mut given).transpose()).collect::<Result<_>>()?;
            take(&numbers, &others).map_err(on_line)?;
        }
        marks.doubt(self.delimiter).map_or(Ok(()), |(line, cell)| {
            let remedy = "Save the numbers with one kind of decimal mark, and with no separator of thousands";
            Err(Problem::in_file(
                self.path,
                format!("line {line}: `{cell}` could be a fraction or thousands. {remedy}"),
            ))
        })
    }

    fn is_repeated(&self, name: &str) -> bool {
        self.header.iter().filter(|known| *known == name).count() > 1
    }

    fn next(&mut self, row: &mut ByteRecord) -> Result<bool> {
        self.reader.read_byte_record(row).map_err(|error| Problem::in_file(self.path, error))
    }
}

/// How a file has used points, and then commas, within its numbers.
#[derive(Default)]
struct Marks {
    is_decimal: [bool; 2],
    /// The line and text of the first number in which it could also part thousands.
    doubtful: [Option<(u64, String)>; 2],
}

impl Marks {
    fn note(&mut self, cell: &[u8], line: u64) {
        let Some(place) = cell.iter().position(|byte| b".,".contains(byte)) else { return };
        let (mark, fraction) = (usize::from(cell[place] == b','), &cell[place + 1..]);
        let whole = cell[..place].rsplit(|byte| !byte.is_ascii_digit()).next().unwrap_or_default();
        if matches!(whole, [b'1'..=b'9', ..])
            && whole.len() <= 3
            && fraction.len() == 3
            && fraction.iter().all(u8::is_ascii_digit)
        {
            self.doubtful[mark].get_or_insert_with(|| (line, String::from_utf8_lossy(cell).into()));
        } else {
            self.is_decimal[mark] = true;
        }
    }

    /// A number that the rest of the file does not settle.
    fn doubt(self, delimiter: u8) -> Option<(u64, String)> {
        let ([has_point, has_comma], [point, comma]) = (self.is_decimal, self.doubtful);
        let point = point.filter(|_| has_comma || comma.is_some());
        point.or(comma.filter(|_| has_point || !(has_comma || delimiter == b';')))
    }
}

fn number(cell: &[u8], column: &str) -> Result<f64> {
    let text = String::from_utf8_lossy(cell);
    let parsed = text.trim().replace(',', ".").replace('\u{2212}', "-").parse::<f64>();
    parsed.ok().filter(|number| number.is_finite()).ok_or_else(|| match text.is_empty() {
        true => Problem::new(format!("`{column}` is empty. Fill it in or remove the row")),
        false => Problem::new(format!("`{column}` is `{text:.40}`, which is not a finite number")),
    })
}
