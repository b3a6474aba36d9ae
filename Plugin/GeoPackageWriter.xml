<ServerManagerConfiguration>
  <ProxyGroup name="writers">
    <WriterProxy name="GeoPackageWriter" class="vtkGeoPackageWriter" label="GeoPackage Writer"
                 supports_parallel="1">
      <Documentation short_help="Write wells and edges for a GIS.">
        Writes the layers wells and edges, with all their arrays and with units in the titles. The
        wells of a Response Map have the arrival times.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection">
        <DataTypeDomain name="input_type" composite_data_supported="0">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <Documentation>A graph, a Response Map or a record.</Documentation>
      </InputProperty>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <Documentation>The file to write.</Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="CoordinateSystem" command="SetCoordinateSystem"
                            number_of_elements="1" default_values="">
        <Documentation>
          That of the positions, such as EPSG:25832. Empty takes the reader's. Nothing is converted.
        </Documentation>
      </StringVectorProperty>
      <Hints>
        <WriterFactory extensions="gpkg" file_description="Wells and Edges as GeoPackage"/>
      </Hints>
    </WriterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
